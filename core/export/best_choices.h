#pragma once

#include <set>

#include "core/store/store.h"

namespace hone {

/// The best configuration for one device, problem size and problem.
struct BestChoice {
    const Run* run = nullptr;
    Result result;

    /// Null where its run has no such parameter.
    [[nodiscard]] const Value* value(std::string_view parameter) const;
};

/// The parameters that change the problem, in any of the runs.
std::set<std::string> problemParameters(std::span<const Run> runs);

/// Each run puts forward the winners of its final round, or else its best results. The latest run
/// decides, unless an earlier one of the same files, constants and objective did better. The latest
/// runs' choices come first. Throws InputError where there is none.
std::vector<BestChoice> bestChoices(const Store& store, std::span<const Run> runs,
                                    std::vector<std::string>& notes);

}  // namespace hone
