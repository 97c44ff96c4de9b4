#pragma once

#include "core/analysis/outcome.h"

namespace hone::cli {

/// The time with its interval, the rates, and the user's metrics, on one line.
std::string formatMeasured(const Run& run, const Result& result);

std::string formatSweep(const SweepSummary& sweep);
std::string formatSummary(const Summary& summary, const std::filesystem::path& database);

}  // namespace hone::cli
