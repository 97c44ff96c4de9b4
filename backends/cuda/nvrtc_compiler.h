#pragma once

#include <filesystem>

#include "backends/library.h"
#include "core/measure/device.h"

namespace hone::cuda {

inline constexpr int newestNvrtc = 13;

/// Where a CUDA toolkit may be, the preferred first. They need not exist.
std::vector<std::filesystem::path> toolkitFolders();

/// From a toolkit, or else from wherever the loader finds it.
std::optional<Library> openToolkitLibrary(const std::string& file);
/// Of the CUDA toolkit that compiles for it.
int majorVersionOf(const DeviceInfo& device);

/// The build's own options, and those that both NVRTC and nvcc need beside them.
std::vector<std::string> optionsFor(const Build& build, const std::string& target);

/// Names the newest NVRTC of at most this major version. Throws Error where there is none.
std::string nvrtcName(int newestMajor);

/// Uses the NVRTC that `device` names. It needs no GPU.
std::unique_ptr<Compiler> makeNvrtcCompiler(const DeviceInfo& device);

}  // namespace hone::cuda
