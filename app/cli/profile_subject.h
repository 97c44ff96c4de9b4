#pragma once

#include "app/cli/profile_command.h"
#include "core/project/project.h"

namespace hone::cli {

/// What `hone profile` is to measure.
struct ProfileSubject {
    Configuration configuration;
    std::string device;
    /// As Profile::result.
    std::int64_t result = 0;
    /// Such as "the winner of run 3".
    std::string origin;
    /// Of that result.
    std::string deviceName;
};

/// The result or the winner that the arguments name, else the winner of the kernel's latest run
/// that has one, else the default; and then with the settings. It gives the kernel that run's
/// constants. Throws InputError.
ProfileSubject chooseSubject(Kernel& kernel, const ProfileArguments& arguments,
                             const std::filesystem::path& database);

}  // namespace hone::cli
