#pragma once

#include "core/project/project.h"
#include "core/schedule/control.h"

namespace hone {

/// A folder with a program that launches one configuration once, with no need of Hone.
struct Standalone {
    std::filesystem::path folder;
    Api api = Api::Cuda;
    /// The command that makes `program`, in that folder.
    std::vector<std::string> build;
    /// As the source names them.
    std::vector<std::string> kernels;
};

/// Adds the compiler option that maps instructions to lines, and leaves the code as it is.
Kernel withSourceLines(Kernel kernel, Api api);

/// Compiles the configuration for `device`, but doesn't run it, so it may be one that crashes.
/// Throws InputError unless the folder is new or empty.
Standalone writeStandalone(Kernel kernel, const Configuration& configuration,
                           const std::string& device, const std::filesystem::path& folder,
                           Control& control);

/// Gives the program's path. Throws Error.
std::filesystem::path buildStandalone(const Standalone& standalone, const Control& control);

}  // namespace hone
