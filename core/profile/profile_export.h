#pragma once

#include "core/exchange/json_values.h"
#include "core/profile/profile.h"

namespace hone {

/// All but its instructions, sources and waves, with costs by part, class and line. A thread trace
/// has "totals": AMD's hits, latency, stall and idle, uncorrected.
Json toJson(const Profile& profile);

/// {"before", "after", "diff"}: both profiles, and what diffProfiles() makes of them.
Json comparisonJson(const Profile& before, const Profile& after);

/// A header, then a row for each instruction, with a column for each part.
std::string instructionCsv(const Listing& listing);

}  // namespace hone
