#include "backends/gpu/texture_layout.h"

#include <fmt/core.h>

#include "core/measure/device.h"

namespace hone::gpu {
namespace {

TexelFormat formatOf(ScalarType type) {
    switch (type) {
    case ScalarType::UInt8:
        return TexelFormat::UInt8;
    case ScalarType::UInt16:
        return TexelFormat::UInt16;
    case ScalarType::UInt32:
        return TexelFormat::UInt32;
    case ScalarType::Int8:
        return TexelFormat::Int8;
    case ScalarType::Int16:
        return TexelFormat::Int16;
    case ScalarType::Int32:
        return TexelFormat::Int32;
    case ScalarType::Float16:
        return TexelFormat::Float16;
    case ScalarType::Float32:
        return TexelFormat::Float32;
    default:
        throw LaunchRefused(fmt::format(
            "a texture holds float32, float16 or integers of up to 32 bits, not {}", nameOf(type)));
    }
}

AddressMode addressModeOf(TextureSampling::Edge edge) {
    using enum TextureSampling::Edge;
    return edge == Clamp    ? AddressMode::Clamp
           : edge == Border ? AddressMode::Border
           : edge == Wrap   ? AddressMode::Wrap
                            : AddressMode::Mirror;
}

/// The APIs would pass over most of these in silence.
void checkSampling(const Texture& texture) {
    using enum TextureSampling::Edge;
    const TextureSampling& sampling = texture.sampling;
    const ScalarType type = texture.type.scalar;
    if (sampling.normalizedValues && (isFloat(type) || sizeOf(type) > 2)) {
        throw LaunchRefused(fmt::format(
            "only a texture of 8-bit or 16-bit integers has normalized values, not one of {}",
            nameOf(type)));
    }
    if (sampling.interpolates && !isFloat(type) && !sampling.normalizedValues) {
        throw LaunchRefused("a texture of integers interpolates only with normalized values");
    }
    if (texture.shape.empty() && (sampling.interpolates || sampling.normalizedCoordinates)) {
        throw LaunchRefused("a texture needs a shape to interpolate or to normalize coordinates");
    }
    if ((sampling.edge == Wrap || sampling.edge == Mirror) && !sampling.normalizedCoordinates) {
        throw LaunchRefused("a texture wraps or mirrors only with normalized coordinates");
    }
}

}  // namespace

TextureLayout layoutOf(const Texture& texture) {
    const TexelFormat format = formatOf(texture.type.scalar);
    const unsigned lanes = texture.type.lanes;
    if (lanes != 1 && lanes != 2 && lanes != 4) {
        throw LaunchRefused(fmt::format("a texture has 1, 2 or 4 channels, not {}", lanes));
    }
    const std::vector<std::uint64_t>& shape = texture.shape;
    if (shape.size() > 3) {
        throw LaunchRefused(fmt::format("a texture has up to 3 axes, not {}", shape.size()));
    }
    checkSampling(texture);
    const TextureSampling& sampling = texture.sampling;
    const std::size_t width = shape.empty() ? texture.count : shape[0];
    return {.format = format,
            .channels = lanes,
            .isArray = !shape.empty(),
            .width = width,
            .height = shape.size() > 1 ? shape[1] : 0,
            .depth = shape.size() > 2 ? shape[2] : 0,
            .rowBytes = width * lanes * sizeOf(texture.type.scalar),
            .addressMode = addressModeOf(sampling.edge),
            .filterMode = sampling.interpolates ? FilterMode::Linear : FilterMode::Point,
            .flags = (sampling.normalizedValues ? 0 : readAsIntegerFlag) |
                     (sampling.normalizedCoordinates ? normalizedCoordinatesFlag : 0)};
}

}  // namespace hone::gpu
