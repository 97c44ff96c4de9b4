#include "core/measure/bounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/base/parallel.h"

namespace hone {
namespace {

static_assert(std::endian::native == std::endian::little, "scalars are read from their low bytes");

double scalarAt(const ArrayView& array, std::size_t index) {
    double value = 0;
    loadScalars(array, index, 1, &value);
    return value;
}

/// The median magnitude of the elements that are finite and not zero, from a spread-out sample.
double typicalMagnitude(const ArrayView& array, const std::uint8_t* mask) {
    constexpr std::size_t wanted = 16384;
    const std::size_t step = (array.count / wanted) | 1;  // odd, so that it walks across columns
    std::vector<double> magnitudes;
    for (std::size_t index = 0; index < array.count; index += step) {
        const double magnitude = std::abs(scalarAt(array, index));
        if ((mask == nullptr || mask[index] != 0) && std::isfinite(magnitude) && magnitude > 0) {
            magnitudes.push_back(magnitude);
        }
    }
    if (magnitudes.empty()) return 0;
    const auto middle = magnitudes.begin() + std::ssize(magnitudes) / 2;
    std::ranges::nth_element(magnitudes, middle);
    return *middle;
}

template <class Bits>
Bits orderedBits(Bits bits) {
    constexpr Bits sign = Bits{1} << (sizeof(Bits) * 8 - 1);
    return (bits & sign) != 0 ? static_cast<Bits>(~bits) : static_cast<Bits>(bits | sign);
}

constexpr std::size_t boundsChunk = 4096;

template <class Bits>
void boundChunk(const ArrayView& expected, const std::uint8_t* mask, const Allowance& allowance,
                std::size_t first, std::size_t count, Bits* low, Bits* span) {
    const bool floats = isFloat(expected.type);
    const auto* exact = static_cast<const Bits*>(expected.data) + first;
    std::array<double, boundsChunk> values;
    std::array<double, boundsChunk> edges;
    loadScalars(expected, first, count, values.data());
    if (!floats) {
        constexpr Bits highest = std::numeric_limits<Bits>::max();
        const bool isSigned =
            expected.type >= ScalarType::Int8 && expected.type <= ScalarType::Int64;
        for (std::size_t k = 0; k < count; ++k) {
            const bool masked = mask != nullptr && mask[first + k] == 0;
            const double allowed = masked ? 0 : allowance.at(values[k]);
            const Bits slack =
                allowed < static_cast<double>(highest) ? static_cast<Bits>(allowed) : highest;
            // The range ends where the type does, or an overflow would pass as a small error.
            const auto fromLowest = static_cast<Bits>(exact[k] + (isSigned ? highest / 2 + 1 : 0));
            const Bits below = std::min(slack, fromLowest);
            low[k] = exact[k] - below;
            span[k] = below + std::min<Bits>(slack, highest - fromLowest);
        }
        return;
    }
    const auto storeEdges = [&](double side, Bits* to) {
        for (std::size_t k = 0; k < count; ++k) {
            const double slack = std::isfinite(values[k]) ? allowance.at(values[k]) : 0;
            edges[k] = std::isnan(values[k]) ? -side * HUGE_VAL : values[k] + side * slack;
            if (edges[k] == 0) edges[k] = side * 0.0;  // both zeros pass
        }
        storeScalars(edges.data(), count, expected.type, to);
    };
    storeEdges(-1, low);
    storeEdges(1, span);
    for (std::size_t k = 0; k < count; ++k) {
        Bits from = orderedBits(low[k]);
        Bits to = orderedBits(span[k]);
        if (std::isnan(values[k])) {  // from past +infinity, round to just before -infinity
            ++from;
            --to;
        }
        if (mask != nullptr && mask[first + k] == 0) from = to = orderedBits(exact[k]);
        low[k] = from;
        span[k] = to - from;
    }
}

}  // namespace

double defaultRelative(ScalarType type) {
    switch (type) {
    case ScalarType::Float64:
        return 1e-11;
    case ScalarType::Float32:
        return 1e-4;
    case ScalarType::Float16:
        return 5e-3;
    case ScalarType::BFloat16:
        return 2e-2;
    case ScalarType::Float8E4M3:
        return 0.125;
    case ScalarType::Float8E5M2:
        return 0.25;
    default:
        return 0;
    }
}

double Allowance::at(double expected) const {
    return relative * std::abs(expected) + absolute;
}

Allowance elementAllowance(const Tolerance& tolerance, const ArrayView& expected,
                           const std::uint8_t* mask) {
    // A stated absolute tolerance stands alone. The default one is for sums that cancel, whose
    // error follows the size of their terms and not their own.
    if (tolerance.absolute) return {tolerance.relative.value_or(0), *tolerance.absolute};
    const double relative = tolerance.relative.value_or(defaultRelative(expected.type));
    return {relative, relative * typicalMagnitude(expected, mask)};
}

Allowance totalAllowance(const Tolerance& tolerance, const ArrayView& terms) {
    if (tolerance.absolute) return {tolerance.relative.value_or(0), *tolerance.absolute};
    // Rounding errors of many terms partly cancel; those of a few need the full allowance.
    const double spread = std::sqrt(static_cast<double>(terms.count));
    const double perTerm = tolerance.relative.value_or(defaultRelative(terms.type));
    return {tolerance.relative.value_or(perTerm / std::min(spread, 10.0)),
            perTerm * typicalMagnitude(terms, nullptr) * spread};
}

void makeBounds(const ArrayView& expected, const std::uint8_t* mask, const Allowance& allowance,
                void* low, void* span) {
    const auto run = [&]<class Bits>(Bits) {
        parallelFor(expected.count, 64 * boundsChunk, [&](std::size_t first, std::size_t last) {
            for (; first < last; first += boundsChunk) {
                boundChunk(expected, mask, allowance, first, std::min(boundsChunk, last - first),
                           static_cast<Bits*>(low) + first, static_cast<Bits*>(span) + first);
            }
        });
    };
    switch (sizeOf(expected.type)) {
    case 1:
        return run(std::uint8_t{});
    case 2:
        return run(std::uint16_t{});
    case 4:
        return run(std::uint32_t{});
    default:
        return run(std::uint64_t{});
    }
}

std::string describeScalar(ScalarType type, std::uint64_t bits) {
    const ArrayView scalar{type, &bits, 1};
    if (isFloat(type)) {
        return fmt::format("{:.{}g}", scalarAt(scalar, 0), type == ScalarType::Float64 ? 15 : 7);
    }
    std::int64_t whole = 0;
    loadScalars(scalar, 0, 1, &whole);
    return type == ScalarType::UInt64 ? std::to_string(bits) : std::to_string(whole);
}

std::string describeBounds(ScalarType type, std::uint64_t low, std::uint64_t span) {
    if (!isFloat(type)) {
        const std::string least = describeScalar(type, low);
        return span == 0 ? least : fmt::format("{} to {}", least, describeScalar(type, low + span));
    }
    const std::uint64_t sign = std::uint64_t{1} << (sizeOf(type) * 8 - 1);
    const auto valueOf = [&](std::uint64_t ordered) {
        const std::uint64_t bits = (ordered & sign) != 0 ? ordered ^ sign : ~ordered;
        return scalarAt({type, &bits, 1}, 0);
    };
    const double from = valueOf(low);
    const double to = valueOf(low + span);
    const double middle = (from + to) / 2;
    std::uint64_t bits = 0;
    storeScalars(&middle, 1, type, &bits);
    const std::string text = std::isnan(middle) ? "nan" : describeScalar(type, bits);
    return to > from ? fmt::format("{} ± {:.2g}", text, (to - from) / 2) : text;
}

}  // namespace hone
