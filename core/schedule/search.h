#pragma once

#include "core/schedule/tune.h"
#include "core/search/strategy.h"

namespace hone {

/// What a run searches, how, and for how long.
struct Search {
    /// Throws InputError for an empty space or an unknown strategy.
    Search(const Kernel& searched, const TuneOptions& options);

    /// Makes a strategy that learns anew, with what the database knows.
    void begin(std::vector<Prior> priors);

    const Kernel& kernel;
    Space space;
    SearchOptions settings;
    std::optional<Seconds> timeBudget;
    /// The configurations, if the caller has listed them.
    const std::optional<std::vector<Configuration>>& listed;
    std::unique_ptr<Strategy> strategy;
    /// The most that will be tried.
    std::uint64_t total = 0;
};

}  // namespace hone
