#pragma once

#include "core/measure/device.h"

namespace hone::cuda {

inline constexpr int newestNvrtc = 13;

/// Names the newest NVRTC of at most this major version. Throws Error where there is none.
std::string nvrtcName(int newestMajor);

/// Uses the NVRTC that `device` names. It needs no GPU.
std::unique_ptr<Compiler> makeNvrtcCompiler(const DeviceInfo& device);

}  // namespace hone::cuda
