#pragma once

#include "core/measure/device.h"

namespace hone::test {

/// A device to compile for, such as "sm_90" or "gfx942". Where HIPRTC is missing there is none:
/// that is reported as a skip, and fails the test in CI.
std::optional<DeviceInfo> compileTarget(const std::string& name);

/// NVRTC or HIPRTC.
std::unique_ptr<Compiler> runtimeCompiler(const DeviceInfo& target);

/// A build of `source`, whose lines count as those of user.cu.
Build buildOf(const std::string& source, const std::vector<std::string>& entries = {"k"},
              Language language = Language::Hip);

/// Such as "float*:8 int:4".
std::string signatureText(const Function& function);

/// Kernels with C linkage, templates, a struct and variables. It wants a define named `room`.
Build assortedBuild(int room);
/// Checks all that a compiler must say about that build.
void checkAssorted(const Built& built, int room);

}  // namespace hone::test
