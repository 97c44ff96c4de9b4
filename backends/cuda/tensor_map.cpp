#include "backends/cuda/tensor_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace hone::cuda {
namespace {

constexpr std::size_t mostAxes = 5;

/// The engine only moves elements, so an unsigned type stands in for those that it lacks.
CUtensorMapDataType elementTypeOf(ScalarType type) {
    switch (type) {
    case ScalarType::Int32:
        return CU_TENSOR_MAP_DATA_TYPE_INT32;
    case ScalarType::UInt32:
        return CU_TENSOR_MAP_DATA_TYPE_UINT32;
    case ScalarType::Int64:
        return CU_TENSOR_MAP_DATA_TYPE_INT64;
    case ScalarType::UInt64:
        return CU_TENSOR_MAP_DATA_TYPE_UINT64;
    case ScalarType::Float16:
        return CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
    case ScalarType::BFloat16:
        return CU_TENSOR_MAP_DATA_TYPE_BFLOAT16;
    case ScalarType::Float32:
        return CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
    case ScalarType::Float64:
        return CU_TENSOR_MAP_DATA_TYPE_FLOAT64;
    default:
        return sizeOf(type) == 1 ? CU_TENSOR_MAP_DATA_TYPE_UINT8 : CU_TENSOR_MAP_DATA_TYPE_UINT16;
    }
}

template <class... Values>
void require(bool holds, fmt::format_string<Values...> rule, Values&&... values) {
    if (holds) return;
    throw LaunchRefused("a tensor map's " + fmt::format(rule, std::forward<Values>(values)...));
}

CUtensorMapSwizzle swizzleOf(std::uint64_t bytes) {
    require(bytes == 0 || bytes == 32 || bytes == 64 || bytes == 128,
            "swizzle is 32, 64 or 128 bytes, not {}", bytes);
    return bytes == 0    ? CU_TENSOR_MAP_SWIZZLE_NONE
           : bytes == 32 ? CU_TENSOR_MAP_SWIZZLE_32B
           : bytes == 64 ? CU_TENSOR_MAP_SWIZZLE_64B
                         : CU_TENSOR_MAP_SWIZZLE_128B;
}

/// The driver says only "invalid argument" to each of these.
void checkRules(const TensorMap& map) {
    const std::size_t axes = map.shape.size();
    const std::uint64_t scalarBytes = sizeOf(map.type);
    require(axes >= 1 && axes <= mostAxes, "shape has 1 to {} axes, not {}", mostAxes, axes);
    require(map.box.size() == axes, "box needs {} axes, not {}", axes, map.box.size());
    require(map.strides.size() == axes - 1, "strides must number {}, not {}", axes - 1,
            map.strides.size());
    for (const std::uint64_t size : map.shape) {
        require(size >= 1 && size <= 1ULL << 32, "axes have 1 to 2^32 elements, not {}", size);
    }
    for (const std::uint64_t stride : map.strides) {
        require(stride < (1ULL << 40) / scalarBytes, "strides must be under 2^40 bytes");
        require(stride * scalarBytes % 16 == 0, "strides must be multiples of 16 bytes, not {}",
                stride * scalarBytes);
    }
    for (const std::uint64_t size : map.box) {
        require(size >= 1 && size <= 256, "box has 1 to 256 elements on an axis, not {}", size);
    }
    const std::uint64_t rowBytes = map.box.front() * scalarBytes;
    require(rowBytes % 16 == 0, "box rows must be a multiple of 16 bytes, not {}", rowBytes);
    require(map.swizzleBytes == 0 || rowBytes <= map.swizzleBytes,
            "box rows must fit its swizzle of {} bytes, but have {}", map.swizzleBytes, rowBytes);
}

}  // namespace

gpu::EncodedTensorMap encodeTensorMap(const Driver& driver, const TensorMap& map,
                                      gpu::Address data) {
    const CUtensorMapSwizzle swizzle = swizzleOf(map.swizzleBytes);
    checkRules(map);
    std::array<cuuint64_t, mostAxes> strideBytes{};
    std::array<cuuint32_t, mostAxes> box{};
    constexpr std::array<cuuint32_t, mostAxes> steps{1, 1, 1, 1, 1};
    std::ranges::transform(map.strides, strideBytes.begin(),
                           [&](std::uint64_t stride) { return stride * sizeOf(map.type); });
    std::ranges::copy(map.box, box.begin());
    alignas(128) CUtensorMap encoded{};
    const CUresult result = driver.cuTensorMapEncodeTiled(
        &encoded, elementTypeOf(map.type), map.shape.size(), reinterpret_cast<void*>(data),
        map.shape.data(), strideBytes.data(), box.data(), steps.data(),
        CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
        CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    require(result != CUDA_ERROR_INVALID_VALUE,
            "layout was refused by the driver; its box may exceed a block's shared memory");
    driver.check<LaunchRefused>(result);
    return std::bit_cast<gpu::EncodedTensorMap>(encoded);
}

}  // namespace hone::cuda
