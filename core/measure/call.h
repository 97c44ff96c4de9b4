#pragma once

#include <variant>

#include "core/compile/build.h"
#include "core/data/types.h"
#include "core/project/access_kinds.h"

namespace hone {

/// Before and after the part of a buffer that users' kernels see. It suits any alignment rule.
inline constexpr std::size_t guardBytes = 4096;

class DeviceMemory {
public:
    virtual ~DeviceMemory() = default;

    /// Where the host can reach it; null if it cannot.
    [[nodiscard]] virtual char* hostAddress() const { return nullptr; }
};

struct Pointer {
    DeviceMemory* memory = nullptr;
    /// It points `guardBytes` into the memory.
    bool pastGuard = false;
};

struct LocalMemory {
    std::size_t bytes = 0;
};

/// A struct that is passed by value.
struct StructValue {
    std::string bytes;
    /// The addresses that belong at these offsets.
    std::vector<std::pair<std::size_t, Pointer>> pointers;
};

/// A texture object over the content of an input, which never changes.
struct Texture {
    Pointer data;
    /// Equal where the content and all that follows are, so that the object can be kept.
    Hash key;
    DataType type;
    /// In elements, x first, densely packed. Empty: `count` elements of linear memory.
    std::vector<std::uint64_t> shape;
    std::uint64_t count = 0;
    TextureSampling sampling;
};

/// A tiled tensor map for the bulk copy engine, passed by value.
struct TensorMap {
    Pointer data;
    ScalarType type = ScalarType::Float32;
    /// All in scalars, the contiguous axis first. `strides` leaves that axis out.
    std::vector<std::uint64_t> shape;
    std::vector<std::uint64_t> strides;
    std::vector<std::uint64_t> box;
    /// 0, 32, 64 or 128.
    std::uint64_t swizzleBytes = 0;
};

/// A string holds the bytes of a scalar.
using CallArgument =
    std::variant<Pointer, std::string, LocalMemory, StructValue, Texture, TensorMap>;

template <class Scalar>
CallArgument scalarArgument(Scalar value) {
    return std::string(reinterpret_cast<const char*>(&value), sizeof value);
}

/// How one launch is laid out.
struct Geometry {
    Dimensions block{1, 1, 1};
    Dimensions grid{1, 1, 1};
    std::uint64_t sharedBytes = 0;
    /// In blocks; all 1 for none.
    Dimensions cluster{1, 1, 1};
    bool cooperative = false;
    /// It may start before the launch ahead of it has ended, since it waits for that one itself.
    /// A device that cannot do so passes over this.
    bool startsEarly = false;
    /// OpenMP threads of a host function; 0 for as many as its runtime likes.
    std::uint64_t threads = 0;
};

struct Call {
    const Binary* binary = nullptr;
    /// A position in Binary::functions.
    std::size_t function = 0;
    Geometry geometry;
    std::vector<CallArgument> arguments;
};

}  // namespace hone
