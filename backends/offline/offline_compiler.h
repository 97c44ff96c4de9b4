#pragma once

#include "core/measure/device.h"

namespace hone {

/// Gives a build to nvcc or hipcc where it asks for one, or where `runtime` rejects it, with and
/// without its host code, for a reason that they would not. For an API that has neither, it returns
/// `runtime`.
std::unique_ptr<Compiler> withOfflineCompiler(std::unique_ptr<Compiler> runtime,
                                              const DeviceInfo& device);

/// Tells installations and settings of that compiler apart, without starting it. Empty where there
/// is none.
std::string offlineCompilerName(const DeviceInfo& device);

}  // namespace hone
