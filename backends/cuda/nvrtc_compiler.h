#pragma once

#include "core/measure/device.h"

namespace hone::cuda {

/// The build's own options, and those that both NVRTC and nvcc need beside them.
std::vector<std::string> optionsFor(const Build& build, const std::string& target);

/// Uses the NVRTC that `device` names. It needs no GPU. Throws InputError where that NVRTC doesn't
/// know the device's target.
std::unique_ptr<Compiler> makeNvrtcCompiler(const DeviceInfo& device);

}  // namespace hone::cuda
