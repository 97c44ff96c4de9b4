#pragma once

#include <filesystem>

#include "core/measure/device.h"

namespace hone::hip {

/// Names the HIPRTC that is installed. Throws Error where there is none.
std::string hiprtcName();
/// The folder of its library.
std::filesystem::path hiprtcFolder();

/// The build's own options, and those that both HIPRTC and hipcc need beside them.
std::vector<std::string> optionsFor(const Build& build, const std::string& target);

/// Compiles for `device.target`, such as "gfx942" or "gfx90a:sramecc+:xnack-". It needs no GPU.
std::unique_ptr<Compiler> makeHiprtcCompiler(const DeviceInfo& device);

}  // namespace hone::hip
