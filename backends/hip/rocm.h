#pragma once

#include <filesystem>
#include <vector>

#include "backends/library.h"

namespace hone::hip {

/// Where ROCm may be, the preferred first. They need not exist.
std::vector<std::filesystem::path> rocmFolders();

/// A library of ROCm 6 or 7, such as "libhiprtc", from those folders or else from where the
/// system's loader looks. Throws Error, which calls it `title` if it is nowhere.
Library openRocmLibrary(std::string_view name, std::string_view title);

}  // namespace hone::hip
