#pragma once

#include "core/store/store.h"

namespace hone {

/// What is left empty selects all.
struct RunSelection {
    std::optional<std::int64_t> run;
    std::string kernel;
};

/// Throws InputError, which names `file`, where the selection names what is not there.
std::vector<Run> selectRuns(const Store& store, const RunSelection& selection,
                            const std::string& file);

/// The latest of those with the most results. Throws InputError where there is none.
Run fullestRun(const Store& store, std::span<const Run> runs);

/// Throws InputError unless there are runs, and all of one kernel.
void requireOneKernel(std::span<const Run> runs);

}  // namespace hone
