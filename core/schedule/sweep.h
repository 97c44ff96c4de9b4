#pragma once

#include "core/project/load.h"
#include "core/schedule/tune.h"

namespace hone {

struct SweepSize {
    /// "n=1024"
    std::string label;
    Kernel kernel;
};

/// The kernel once for each of `values` as the value of a constant. Throws InputError.
std::vector<SweepSize> loadSweep(const std::filesystem::path& file, LoadOptions options,
                                 const std::string& constant, const Expression& values);

struct SweepPoint {
    Summary search;
    /// At this size: its own best, and the configuration that is best over all sizes.
    std::optional<Result> best;
    std::optional<Result> overall;
};

struct SweepSummary {
    /// One for each size that was begun.
    std::vector<SweepPoint> points;
    /// In the first size's positions. Nothing if the sweep was stopped, or none is right
    /// everywhere.
    std::optional<Configuration> overall;
    /// How many times worse it is than each size's best, as a geometric mean.
    double slowdown = 1;
};

/// Tunes each size, each guided by those before it, and then measures all their leaders at every
/// size. The budgets hold for each size.
SweepSummary sweep(std::span<const SweepSize> sizes, TuneOptions options, TuneObserver& observer,
                   Control& control);

}  // namespace hone
