#pragma once

#include <functional>

#include "core/profile/profile.h"
#include "core/project/project.h"
#include "core/schedule/control.h"

namespace hone {

struct ProfileOptions {
    /// As in TuneOptions.
    std::string device;
    bool allowClockChanges = false;
    /// Told what is being measured, such as "counters".
    std::function<void(const std::string&)> stage = [](const std::string&) {};
};

/// Checks and times one configuration, measures all that its device offers, and diagnoses it. What
/// cannot be measured becomes a note. It is not stored. Throws Error if the configuration fails.
Profile profileKernel(const Kernel& kernel, const Configuration& configuration,
                      const ProfileOptions& options, Control& control);

}  // namespace hone
