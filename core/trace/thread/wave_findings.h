#pragma once

#include "core/profile/profile.h"

namespace hone::att {

/// Where the wave-cycles of a thread trace go, the largest part first. None for an empty trace.
std::vector<Finding> waveFindings(const Profile& profile);

}  // namespace hone::att
