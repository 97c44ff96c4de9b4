#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hone {

/// Where each vendor's toolkit may be, the preferred first. They need not exist.
std::vector<std::filesystem::path> cudaFolders();
std::vector<std::filesystem::path> rocmFolders();

/// Below the home folder: where NVIDIA's packages for pip may be.
inline constexpr std::string_view pipTarget = ".local/lib/hone";

/// From the first of `toolkits` that has it, or else from PATH; empty if there is none.
std::filesystem::path findToolkitProgram(const std::string& name,
                                         std::vector<std::filesystem::path> toolkits);

}  // namespace hone
