#pragma once

#include "core/analysis/outcome.h"

namespace hone::cli {

std::string formatEstimate(const Estimate& time);

/// The time with its interval, the rates, and the user's metrics, on one line.
std::string formatMeasured(const Run& run, const Result& result);

/// A table, or nothing for no steps.
std::string formatSteps(std::span<const StepTime> steps);

std::string formatSweep(const SweepSummary& sweep);
std::string formatSummary(const Summary& summary, const std::filesystem::path& database);

}  // namespace hone::cli
