#pragma once

#include "core/schedule/sweep.h"

// The words in which the command line and the window both report.

namespace hone {

/// "12 configurations in 3.0 s: 10 ok, 2 wrong (4 reused)"
std::string formatCounts(const Summary& summary);
/// Registers, spills, shared memory and occupancy, on one line; nothing where none is known.
std::string formatResources(const Result& result);
/// A sentence on what the outputs were compared with.
std::string_view describeChecking(Checking checking);
/// The configuration that is best over all sizes, or that there is none.
std::string describeOverall(const SweepSummary& sweep);

/// A few lines on how a run ended. The first gives its winner, or says that there is none.
std::string describeOutcome(const Summary& summary);
std::string describeOutcome(const SweepSummary& sweep);

}  // namespace hone
