#pragma once

#include <cstdint>

/// How a kernel reaches a buffer. Projects and devices both speak of these.
namespace hone {

enum class Placement : std::uint8_t {
    Device,
    Pinned,  ///< page-locked host memory, mapped into the device
};

struct TextureSampling {
    enum class Edge : std::uint8_t { Clamp, Border, Wrap, Mirror };

    bool interpolates = false;
    Edge edge = Edge::Clamp;
    /// Coordinates run from 0 to 1.
    bool normalizedCoordinates = false;
    /// Integers are read as floats from 0 (or -1) to 1.
    bool normalizedValues = false;
};

}  // namespace hone
