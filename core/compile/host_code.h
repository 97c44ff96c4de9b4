#pragma once

#include "core/compile/build.h"

namespace hone {

/// A CUDA or HIP source without the declarations that its device code cannot reach. Lines keep
/// their numbers.
struct DeviceSource {
    std::string withHostHeaders;
    /// With stand-ins for a few of their names. Absent where device code may depend on them.
    std::optional<std::string> withoutHostHeaders;
};

/// It goes by names alone, and keeps whatever is in doubt. So the result may fail to compile, but
/// not mean something else. Absent where names don't tell.
std::optional<DeviceSource> deviceSourceOf(const Build& build);

}  // namespace hone
