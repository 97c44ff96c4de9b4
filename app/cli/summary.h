#pragma once

#include "core/schedule/sweep.h"

namespace hone::cli {

/// The time with its interval, the rates, and the user's metrics, on one line.
std::string formatMeasured(const Run& run, const Result& result);
/// Registers, spills, shared memory and occupancy, on one line; nothing where none is known.
std::string formatResources(const Result& result);
/// A sentence on what the outputs were compared with.
std::string_view describeChecking(Checking checking);

std::string formatSweep(const SweepSummary& sweep);
std::string formatSummary(const Summary& summary, const std::filesystem::path& database);

}  // namespace hone::cli
