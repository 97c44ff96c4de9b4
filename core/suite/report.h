#pragma once

#include <optional>
#include <span>

#include "core/suite/records.h"

namespace hone {

/// What speed-ups are over. A result is compared with that of the same kernel and size, and of its
/// own variant, device and run, except for what is set here.
struct SuiteBaseline {
    std::optional<std::string> variant;
    std::optional<std::string> device;
    std::optional<SuiteRun> run;
};

/// A result with what follows from it; NaN where that is unknown, or it failed.
struct SuiteLine {
    SuiteResult result;
    /// Milliseconds a rep, and the fastest and slowest pass.
    Estimate time{NAN, NAN};
    double fastest = NAN;
    double slowest = NAN;
    double gbPerSecond = NAN;
    double gflopPerSecond = NAN;
    /// leastSeconds() over the time: 1 at the ceiling.
    double ceilingShare = NAN;
    double speedUp = NAN;
};

/// "base" if the run has it, and else its first variant.
SuiteBaseline defaultBaseline(const SuiteRun& run);

/// "base", "cuda:0", "base in run 3".
std::string nameOf(const SuiteBaseline& baseline);

std::vector<SuiteLine> reportSuite(const SuiteRun& run, const SuiteBaseline& baseline);

/// Tells apart the lines of one kernel and size: the variant, with the device if there are several.
std::string seriesOf(const SuiteRun& run, const SuiteResult& result);

/// For each series with speed-ups, in order of appearance: their geometric mean.
std::vector<std::pair<std::string, double>> meanSpeedUps(const SuiteRun& run,
                                                         std::span<const SuiteLine> lines);

/// File names and contents: results.csv with all of the lines, and timing.csv, speedup.csv and
/// kernels.csv in RAJAPerf's layouts.
std::vector<std::pair<std::string, std::string>> suiteCsvFiles(const SuiteRun& run,
                                                               const SuiteBaseline& baseline);

}  // namespace hone
