#pragma once

#include "core/profile/profile.h"

namespace hone::cli {

/// Its metrics, findings, hot lines and instructions, totals, and notes.
std::string formatProfile(const Profile& profile);

/// All its counters, which formatProfile() leaves out; nothing where it has none.
std::string formatCounters(const Profile& profile);

/// The metrics and counters that differ, and the changes by line, part and class.
std::string formatProfileComparison(const Profile& before, const Profile& after);

}  // namespace hone::cli
