#pragma once

#include <span>

#include "core/measure/device_info.h"
#include "core/profile/profile.h"

namespace hone {

/// What a diagnosis knows beside the profile. Any of it may be missing.
struct Circumstances {
    DeviceInfo device;
    Limiter occupancyLimiter = Limiter::Unknown;
    /// Of a single launch; 0 for a sequence or a host function.
    std::uint64_t blocks = 0;
    std::uint64_t blockSize = 0;
    /// counter::ofInstructions, for each of Listing::instructions.
    std::span<const Counters> byInstruction;
};

/// What limits the kernel, then its faults, then its occupancy. docs/profiling.md has the rules.
std::vector<Finding> diagnose(const Profile& profile, const Circumstances& circumstances = {});

/// What sets a profile apart from another, as statements about the first. The time comes first.
std::vector<Finding> differences(const Profile& profile, const Profile& baseline);

}  // namespace hone
