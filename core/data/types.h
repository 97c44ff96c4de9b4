#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace hone {

enum class ScalarType : std::uint8_t {
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float8E4M3,  ///< finite only: at most 448
    Float8E5M2,
    Float16,
    BFloat16,
    Float32,
    Float64,
};

std::size_t sizeOf(ScalarType type);
bool isFloat(ScalarType type);
std::string_view nameOf(ScalarType type);

/// A scalar, or a vector such as float32x4.
struct DataType {
    ScalarType scalar = ScalarType::Float32;
    unsigned lanes = 1;

    [[nodiscard]] std::string name() const;
    friend bool operator==(const DataType&, const DataType&) = default;
};

/// Reads Hone's names ("float32", "uint8x4") and those of C, CUDA and OpenCL ("double", "float4",
/// "unsigned int"). "int8", "int16", "uint8" and "uint16" are widths, never OpenCL's vectors.
DataType parseDataType(std::string_view name, const Location& location = {});

/// Scalars in memory that something else owns.
struct ArrayView {
    ScalarType type = ScalarType::Float32;
    const void* data = nullptr;
    std::size_t count = 0;
};

/// Widens `count` scalars, from `first` on. Floats are truncated on their way to integers.
void loadScalars(const ArrayView& from, std::size_t first, std::size_t count, double* to);
void loadScalars(const ArrayView& from, std::size_t first, std::size_t count, std::int64_t* to);

/// Widens the scalars at `positions`, which the caller has checked.
void gatherScalars(const ArrayView& from, const std::int64_t* positions, std::size_t count,
                   double* to);
void gatherScalars(const ArrayView& from, const std::int64_t* positions, std::size_t count,
                   std::int64_t* to);

/// Narrows `count` values: floats round to nearest even, and integers wrap as they do in C. The
/// 8-bit floats saturate at their largest finite value, as GPUs' conversions do.
void storeScalars(const double* from, std::size_t count, ScalarType type, void* to);
void storeScalars(const std::int64_t* from, std::size_t count, ScalarType type, void* to);

/// Stores all of `from` as `type`, on all cores.
void convertScalars(const ArrayView& from, ScalarType type, void* to);

}  // namespace hone
