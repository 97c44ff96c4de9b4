#pragma once

#include "backends/library.h"

namespace hone::hip {

/// A library of ROCm 6 or 7, such as "libhiprtc", from rocmFolders() or else from where the
/// system's loader looks. Throws Error, which calls it `title` if it is nowhere.
Library openRocmLibrary(std::string_view name, std::string_view title);

}  // namespace hone::hip
