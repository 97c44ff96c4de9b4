#pragma once

#include <string_view>

namespace hone {

/// Whether the first error in a log of NVRTC or HIPRTC is one that nvcc or hipcc would not give.
bool needsOfflineCompiler(std::string_view log);

}  // namespace hone
