#pragma once

#include "core/measure/call.h"

namespace hone::gpu {

/// CUDA and HIP give these the same numbers.
enum class TexelFormat : std::uint8_t {
    UInt8 = 0x01,
    UInt16 = 0x02,
    UInt32 = 0x03,
    Int8 = 0x08,
    Int16 = 0x09,
    Int32 = 0x0a,
    Float16 = 0x10,
    Float32 = 0x20,
};
enum class AddressMode : std::uint8_t { Wrap, Clamp, Mirror, Border };
enum class FilterMode : std::uint8_t { Point, Linear };
inline constexpr unsigned readAsIntegerFlag = 1;
inline constexpr unsigned normalizedCoordinatesFlag = 2;

/// A texture in the terms of both APIs.
struct TextureLayout {
    TexelFormat format = TexelFormat::Float32;
    unsigned channels = 1;
    /// It is copied into an array, instead of being read where it lies.
    bool isArray = false;
    /// In texels; 0 for an axis that it lacks.
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t depth = 0;
    std::size_t rowBytes = 0;
    AddressMode addressMode = AddressMode::Clamp;
    FilterMode filterMode = FilterMode::Point;
    unsigned flags = 0;
};

/// Throws LaunchRefused for what no texture can be.
TextureLayout layoutOf(const Texture& texture);

}  // namespace hone::gpu
