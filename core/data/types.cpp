#include "core/data/types.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/data/transform.h"

namespace hone {
namespace {

/// Truncates. Values from 2^63 to 2^64 wrap, so that they reach a uint64 intact; NaN gives 0.
std::int64_t truncated(double value) {
    if (std::isnan(value)) return 0;
    if (value >= 0x1p64) return std::numeric_limits<std::int64_t>::max();
    if (value >= 0x1p63) return static_cast<std::int64_t>(static_cast<std::uint64_t>(value));
    return static_cast<std::int64_t>(std::max(value, -0x1p63));
}

template <class To, class From>
To convert(From value) {
    if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>) {
        return static_cast<To>(truncated(static_cast<double>(value)));
    } else {
        return static_cast<To>(value);
    }
}

/// A float in `Bits` with `Fraction` stored bits of mantissa. Without infinities, only the very
/// highest code is a NaN.
template <class Bits, int Fraction, bool HasInfinity = true>
class SmallFloat {
public:
    explicit SmallFloat(std::int64_t value) : SmallFloat(static_cast<double>(value)) {}
    explicit SmallFloat(double value)
        : m_bits((std::signbit(value) ? signBit : 0) | encode(std::abs(value))) {}

    explicit operator double() const {
        const double magnitude = decode(m_bits & ~signBit);
        return (m_bits & signBit) != 0 ? -magnitude : magnitude;
    }

private:
    static constexpr int signBit = 1 << (8 * sizeof(Bits) - 1);
    static constexpr int leadingOne = 1 << Fraction;
    static constexpr int bias = ((signBit - 1) >> Fraction) / 2;
    static constexpr int largest = signBit - 1 - (HasInfinity ? leadingOne : 1);
    static constexpr int overflow = sizeof(Bits) == 1 ? largest : largest + 1;
    static constexpr int notANumber = sizeof(Bits) == 1 ? signBit - 1 : signBit - leadingOne / 2;

    static double powerOfTwo(int exponent) {
        return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
    }

    static int encode(double magnitude) {
        if (std::isnan(magnitude)) return notANumber;
        if (magnitude >= powerOfTwo(bias + 2)) return overflow;
        const int exponent = std::max(
            static_cast<int>(std::bit_cast<std::uint64_t>(magnitude) >> 52) - 1023, 1 - bias);
        // The scaling is exact, so this is the only rounding. Its carry moves into the exponent.
        const auto mantissa =
            static_cast<int>(std::rint(magnitude * powerOfTwo(Fraction - exponent)));
        return std::min(((exponent + bias - 1) << Fraction) + mantissa, overflow);
    }

    static double decode(int bits) {
        if (HasInfinity && bits == largest + 1) return std::numeric_limits<double>::infinity();
        if (bits > largest) return std::numeric_limits<double>::quiet_NaN();
        const int field = std::max(bits >> Fraction, 1);
        return (bits - ((field - 1) << Fraction)) * powerOfTwo(field - bias - Fraction);
    }

    Bits m_bits;
};

/// Calls `visitor` with a null pointer to the C++ type that holds `type`. A bool is read as a byte,
/// since a kernel may leave any value there.
template <class Visitor>
auto visitType(ScalarType type, Visitor visitor) {
    switch (type) {
    case ScalarType::Int8:
        return visitor(static_cast<std::int8_t*>(nullptr));
    case ScalarType::Int16:
        return visitor(static_cast<std::int16_t*>(nullptr));
    case ScalarType::Int32:
        return visitor(static_cast<std::int32_t*>(nullptr));
    case ScalarType::Int64:
        return visitor(static_cast<std::int64_t*>(nullptr));
    case ScalarType::Bool:
    case ScalarType::UInt8:
        return visitor(static_cast<std::uint8_t*>(nullptr));
    case ScalarType::UInt16:
        return visitor(static_cast<std::uint16_t*>(nullptr));
    case ScalarType::UInt32:
        return visitor(static_cast<std::uint32_t*>(nullptr));
    case ScalarType::UInt64:
        return visitor(static_cast<std::uint64_t*>(nullptr));
    case ScalarType::Float8E4M3:
        return visitor(static_cast<SmallFloat<std::uint8_t, 3, false>*>(nullptr));
    case ScalarType::Float8E5M2:
        return visitor(static_cast<SmallFloat<std::uint8_t, 2>*>(nullptr));
    case ScalarType::Float16:
        return visitor(static_cast<SmallFloat<std::uint16_t, 10>*>(nullptr));
    case ScalarType::BFloat16:
        return visitor(static_cast<SmallFloat<std::uint16_t, 7>*>(nullptr));
    case ScalarType::Float32:
        return visitor(static_cast<float*>(nullptr));
    case ScalarType::Float64:
        break;
    }
    return visitor(static_cast<double*>(nullptr));
}

template <class Wide>
void load(const ArrayView& from, std::size_t first, std::size_t count, Wide* to) {
    visitType(from.type, [&]<class Stored>(Stored*) {
        transformItems(static_cast<const Stored*>(from.data) + first, count, to,
                       [](Stored value) { return convert<Wide>(value); });
    });
}

template <class Wide>
void gather(const ArrayView& from, const std::int64_t* positions, std::size_t count, Wide* to) {
    visitType(from.type, [&]<class Stored>(Stored*) {
        const auto* items = static_cast<const Stored*>(from.data);
        for (std::size_t k = 0; k < count; ++k) to[k] = convert<Wide>(items[positions[k]]);
    });
}

template <class Wide>
void store(const Wide* from, std::size_t count, ScalarType type, void* to) {
    if (type == ScalarType::Bool) {
        transformItems(from, count, static_cast<std::uint8_t*>(to),
                       [](Wide value) { return value != 0; });
        return;
    }
    visitType(type, [&]<class Stored>(Stored*) {
        transformItems(from, count, static_cast<Stored*>(to),
                       [](Wide value) { return convert<Stored>(value); });
    });
}

std::map<std::string, DataType, std::less<>> makeSpellings() {
    using enum ScalarType;
    constexpr std::array<unsigned, 5> laneCounts{2, 3, 4, 8, 16};
    std::map<std::string, DataType, std::less<>> spellings;
    // Hone's own names go first, so that "int8" is taken before OpenCL's vector asks for it.
    for (int code = 0; code <= static_cast<int>(Float64); ++code) {
        DataType type{static_cast<ScalarType>(code)};
        spellings.emplace(type.name(), type);
        spellings.emplace(type.name() + "_t", type);
        for (const unsigned lanes : laneCounts) {
            type.lanes = lanes;
            spellings.emplace(type.name(), type);
        }
    }
    static constexpr std::pair<const char*, ScalarType> withVectors[]{{"char", Int8},
                                                                      {"uchar", UInt8},
                                                                      {"short", Int16},
                                                                      {"ushort", UInt16},
                                                                      {"int", Int32},
                                                                      {"uint", UInt32},
                                                                      {"long", Int64},
                                                                      {"ulong", UInt64},
                                                                      {"longlong", Int64},
                                                                      {"ulonglong", UInt64},
                                                                      {"half", Float16},
                                                                      {"__half", Float16},
                                                                      {"nv_bfloat16", BFloat16},
                                                                      {"__nv_bfloat16", BFloat16},
                                                                      {"float", Float32},
                                                                      {"double", Float64}};
    for (const auto& [name, scalar] : withVectors) {
        spellings.emplace(name, DataType{scalar});
        for (const unsigned lanes : laneCounts) {
            spellings.emplace(name + std::to_string(lanes), DataType{scalar, lanes});
        }
    }
    static constexpr std::pair<const char*, ScalarType> scalarOnly[]{
        {"signed char", Int8},         {"unsigned char", UInt8},       {"unsigned short", UInt16},
        {"unsigned", UInt32},          {"unsigned int", UInt32},       {"long long", Int64},
        {"unsigned long", UInt64},     {"unsigned long long", UInt64}, {"size_t", UInt64},
        {"__nv_fp8_e4m3", Float8E4M3}, {"__nv_fp8_e5m2", Float8E5M2}};
    for (const auto& [name, scalar] : scalarOnly) spellings.emplace(name, DataType{scalar});
    return spellings;
}

}  // namespace

std::size_t sizeOf(ScalarType type) {
    return visitType(type, []<class Stored>(Stored*) { return sizeof(Stored); });
}

bool isFloat(ScalarType type) {
    return type >= ScalarType::Float8E4M3;
}

std::string_view nameOf(ScalarType type) {
    static constexpr std::array names{"bool",     "int8",        "int16",       "int32",
                                      "int64",    "uint8",       "uint16",      "uint32",
                                      "uint64",   "float8_e4m3", "float8_e5m2", "float16",
                                      "bfloat16", "float32",     "float64"};
    return names.at(static_cast<std::size_t>(type));
}

std::string DataType::name() const {
    return lanes == 1 ? std::string(nameOf(scalar)) : fmt::format("{}x{}", nameOf(scalar), lanes);
}

DataType parseDataType(std::string_view name, const Location& location) {
    static const auto spellings = makeSpellings();
    if (const auto found = spellings.find(name); found != spellings.end()) return found->second;
    std::vector<std::string> known;
    known.reserve(spellings.size());
    for (const auto& entry : spellings) known.push_back(entry.first);
    throw InputError(location, fmt::format("unknown type '{}'{}", name, suggestion(name, known)));
}

void loadScalars(const ArrayView& from, std::size_t first, std::size_t count, double* to) {
    load(from, first, count, to);
}

void loadScalars(const ArrayView& from, std::size_t first, std::size_t count, std::int64_t* to) {
    load(from, first, count, to);
}

void gatherScalars(const ArrayView& from, const std::int64_t* positions, std::size_t count,
                   double* to) {
    gather(from, positions, count, to);
}

void gatherScalars(const ArrayView& from, const std::int64_t* positions, std::size_t count,
                   std::int64_t* to) {
    gather(from, positions, count, to);
}

void storeScalars(const double* from, std::size_t count, ScalarType type, void* to) {
    store(from, count, type, to);
}

void storeScalars(const std::int64_t* from, std::size_t count, ScalarType type, void* to) {
    store(from, count, type, to);
}

void convertScalars(const ArrayView& from, ScalarType type, void* to) {
    constexpr std::size_t chunk = 1 << 14;
    const auto through = [&]<class Wide>(Wide) {
        parallelFor(from.count, chunk, [&](std::size_t first, std::size_t last) {
            std::array<Wide, chunk> wide;
            load(from, first, last - first, wide.data());
            store(wide.data(), last - first, type, static_cast<char*>(to) + first * sizeOf(type));
        });
    };
    isFloat(from.type) || isFloat(type) ? through(double{}) : through(std::int64_t{});
}

}  // namespace hone
