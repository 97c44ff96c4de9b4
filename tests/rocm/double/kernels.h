#pragma once

#include "tests/rocm/double/machine.h"

namespace hone::test::amd {

/// What a texture object points to. An array's memory is its handle.
struct TextureRecord {
    const char* texels = nullptr;
    std::size_t bytes = 0;
};

/// What the device would do for one launch, with the arguments as they are now. It knows Hone's
/// own kernels, and those of tests/cases/amd_double.hip.
Work imitate(const std::string& kernel, const Geometry& geometry, void** arguments);

}  // namespace hone::test::amd
