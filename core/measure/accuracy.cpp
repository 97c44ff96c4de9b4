#include "core/measure/accuracy.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/parallel.h"

namespace hone {
namespace {

struct ErrorSums {
    double absolute = 0;
    double relative = 0;
    double absoluteAtZero = 0;
    /// Wide, since the square of a float64 may not fit one.
    long double squares = 0;
    long double referenceSquares = 0;
    std::size_t count = 0;

    void add(double found, double wanted) {
        ++count;
        if (std::isfinite(wanted)) referenceSquares += static_cast<long double>(wanted) * wanted;
        if (found == wanted || (std::isnan(found) && std::isnan(wanted))) return;
        const bool finite = std::isfinite(found) && std::isfinite(wanted);
        const double gap = finite ? std::abs(found - wanted) : HUGE_VAL;
        absolute = std::max(absolute, gap);
        if (!finite) {
            relative = HUGE_VAL;
        } else if (wanted == 0) {
            absoluteAtZero = std::max(absoluteAtZero, gap);
        } else {
            relative = std::max(relative, gap / std::abs(wanted));
        }
        squares += static_cast<long double>(gap) * gap;
    }

    void add(const ErrorSums& other) {
        absolute = std::max(absolute, other.absolute);
        relative = std::max(relative, other.relative);
        absoluteAtZero = std::max(absoluteAtZero, other.absoluteAtZero);
        squares += other.squares;
        referenceSquares += other.referenceSquares;
        count += other.count;
    }
};

}  // namespace

Errors measureErrors(const ArrayView& found, const ArrayView& reference, const std::uint8_t* mask) {
    constexpr std::size_t chunk = 1 << 13;
    std::vector<ErrorSums> parts(found.count / chunk + 1);
    parallelFor(found.count, chunk, [&](std::size_t first, std::size_t last) {
        std::array<double, chunk> values;
        std::array<double, chunk> wanted;
        loadScalars(found, first, last - first, values.data());
        loadScalars(reference, first, last - first, wanted.data());
        ErrorSums sums;
        for (std::size_t at = 0; at < last - first; ++at) {
            if (mask == nullptr || mask[first + at] != 0) sums.add(values[at], wanted[at]);
        }
        parts[first / chunk] = sums;
    });
    ErrorSums all;
    for (const ErrorSums& part : parts) all.add(part);
    if (all.absolute == 0) return {};
    const auto rms = static_cast<double>(std::sqrt(all.squares / all.count));
    const auto scale = static_cast<double>(std::sqrt(all.referenceSquares / all.count));
    return {all.absolute,
            std::max(all.relative, all.absoluteAtZero > 0 ? all.absoluteAtZero / scale : 0), rms,
            rms / scale};
}

}  // namespace hone
