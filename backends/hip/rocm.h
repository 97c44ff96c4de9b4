#pragma once

#include <filesystem>
#include <vector>

namespace hone::hip {

/// Where ROCm may be, the preferred first. They need not exist.
std::vector<std::filesystem::path> rocmFolders();

}  // namespace hone::hip
