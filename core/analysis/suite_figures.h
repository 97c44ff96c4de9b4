#pragma once

#include "core/analysis/figure.h"
#include "core/suite/report.h"

// A series, which is a variant on a device, has one tone in all of these.

namespace hone {

/// A suite run, with what follows from it and a baseline.
struct SuiteReport {
    SuiteRun run;
    SuiteBaseline baseline;
    std::vector<SuiteLine> lines = reportSuite(run, baseline);
};

/// The kernels, variants or devices of a run's results, in order of appearance.
std::vector<std::string> namesIn(const SuiteRun& run, std::string SuiteResult::*name);

/// A bar from 1 for each result but the baseline's own, on a logarithmic axis.
Figure speedUpFigure(const SuiteReport& report);

/// One device's results under its ceilings. Those without operations or bytes are left out.
Figure suiteRooflineFigure(const SuiteReport& report, const std::string& device);

enum class ScalingMeasure : std::uint8_t { Time, Bandwidth, Throughput };

/// A line over the sizes of one kernel for each series.
Figure scalingFigure(const SuiteReport& report, const std::string& kernel, ScalingMeasure measure);

}  // namespace hone
