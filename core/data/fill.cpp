#include "core/data/fill.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "core/base/parallel.h"

namespace hone {
namespace {

/// Each chunk has a random stream of its own, so changing this changes every user's inputs.
constexpr std::size_t chunkSize = 4096;

/// SplitMix64: free to seed, and the same with every standard library.
class Stream {
public:
    Stream(std::uint64_t seed, std::uint64_t position) : m_state(mix(mix(seed) + position)) {}

    std::uint64_t bits() { return mix(m_state += 0x9e3779b97f4a7c15); }
    /// In [0, 1).
    double unit() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }
    /// In [0, limit).
    std::uint64_t below(std::uint64_t limit) {
        return static_cast<std::uint64_t>((static_cast<__uint128_t>(bits()) * limit) >> 64);
    }

private:
    static std::uint64_t mix(std::uint64_t word) {
        word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
        word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
        return word ^ (word >> 31);
    }

    std::uint64_t m_state;
};

struct Target {
    ScalarType type;
    std::size_t count;
    void* data;

    [[nodiscard]] void* at(std::size_t index) const {
        return static_cast<char*>(data) + index * sizeOf(type);
    }
};

template <typename Number>
void sortInParallel(std::vector<Number>& numbers) {
    Number* data = numbers.data();
    parallelFor(numbers.size(), chunkSize,
                [&](std::size_t first, std::size_t last) { std::sort(data + first, data + last); });
    for (std::size_t run = chunkSize; run < numbers.size(); run *= 2) {
        parallelFor(numbers.size(), 2 * run, [&](std::size_t first, std::size_t last) {
            std::inplace_merge(data + first, data + std::min(first + run, last), data + last);
        });
    }
}

/// `draw(stream, numbers)` fills one chunk.
template <typename Number, typename Draw>
void drawInto(const Target& target, const Fill& fill, const Draw& draw) {
    if (!fill.sorted) {
        parallelFor(target.count, chunkSize, [&](std::size_t first, std::size_t last) {
            std::array<Number, chunkSize> numbers;
            draw(Stream(fill.seed, first), std::span(numbers.data(), last - first));
            storeScalars(numbers.data(), last - first, target.type, target.at(first));
        });
        return;
    }
    std::vector<Number> numbers(target.count);
    parallelFor(target.count, chunkSize, [&](std::size_t first, std::size_t last) {
        draw(Stream(fill.seed, first), std::span(numbers.data() + first, last - first));
    });
    sortInParallel(numbers);
    storeScalars(numbers.data(), target.count, target.type, target.data);
}

/// What is left of `number` once stored as `type`.
template <typename Number>
double narrowed(Number number, ScalarType type) {
    std::uint64_t storage = 0;
    storeScalars(&number, 1, type, &storage);
    double widened = 0;
    loadScalars({type, &storage, 1}, 0, 1, &widened);
    return widened;
}

/// The nearest value of a float type that lies strictly beyond `bound`, in `direction` (1 or -1).
/// NaN where the type saturates before that.
double neighbour(double bound, double direction, ScalarType type) {
    for (double gap = std::numeric_limits<double>::denorm_min(); std::isfinite(gap); gap *= 2) {
        const double beyond = narrowed(bound + direction * gap, type);
        if (direction * (beyond - bound) > 0) return beyond;
    }
    return std::numeric_limits<double>::quiet_NaN();
}

[[noreturn]] void rejectRange(const Fill& fill, double low, double high, ScalarType type) {
    throw InputError(fill.location,
                     fmt::format("cannot draw {} values from [{}, {}): the range is empty or "
                                 "doesn't fit the type",
                                 nameOf(type), low, high));
}

void drawIntegers(const Target& target, const Fill& fill, std::int64_t low, std::int64_t high) {
    const auto fits = [&](std::int64_t number) {
        return narrowed(number, target.type) == static_cast<double>(number);
    };
    if (low >= high || !fits(low) || !fits(high - 1)) {
        rejectRange(fill, static_cast<double>(low), static_cast<double>(high), target.type);
    }
    const auto base = static_cast<std::uint64_t>(low);
    const std::uint64_t width = static_cast<std::uint64_t>(high) - base;
    drawInto<std::int64_t>(target, fill, [=](Stream stream, std::span<std::int64_t> numbers) {
        for (auto& number : numbers) number = static_cast<std::int64_t>(base + stream.below(width));
    });
}

void drawUniform(const Target& target, const Fill& fill, double low, double high) {
    const ScalarType type = target.type;
    if (!std::isfinite(high - low) || !std::isfinite(narrowed(low, type)) ||
        !std::isfinite(narrowed(high, type))) {
        rejectRange(fill, low, high, type);
    }
    // Rounding to the type must not carry a value out of the range.
    const double least = narrowed(low, type) >= low ? narrowed(low, type) : neighbour(low, 1, type);
    const double most = neighbour(high, -1, type);
    if (!(least <= most)) rejectRange(fill, low, high, type);
    drawInto<double>(target, fill, [=](Stream stream, std::span<double> numbers) {
        for (double& number : numbers) {
            number = std::clamp(low + (high - low) * stream.unit(), least, most);
        }
    });
}

/// Marsaglia's polar method, which gives two values at a time.
void drawNormal(const Target& target, const Fill& fill, double mean, double deviation) {
    if (!std::isfinite(mean) || !std::isfinite(deviation) || deviation < 0) {
        throw InputError(fill.location,
                         fmt::format("normal({}, {}) needs a finite mean and a finite deviation "
                                     "that is not negative",
                                     mean, deviation));
    }
    const bool whole = !isFloat(target.type);
    drawInto<double>(target, fill, [=](Stream stream, std::span<double> numbers) {
        for (std::size_t next = 0; next < numbers.size();) {
            const double x = 2 * stream.unit() - 1;
            const double y = 2 * stream.unit() - 1;
            const double square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            const double scale = deviation * std::sqrt(-2 * std::log(square) / square);
            numbers[next++] = mean + scale * x;
            if (next < numbers.size()) numbers[next++] = mean + scale * y;
        }
        if (whole) {
            for (double& number : numbers) number = std::round(number);
        }
    });
}

void drawAsC(const Target& target, unsigned seed, bool sorted) {
    std::array<std::int32_t, 32> state{};  // the size of rand()'s own
    random_data generator{};
    initstate_r(seed, reinterpret_cast<char*>(state.data()), sizeof state, &generator);
    std::vector<double> numbers(sorted ? target.count : chunkSize);
    for (std::size_t first = 0; first < target.count; first += numbers.size()) {
        for (double& number : numbers) {
            std::int32_t drawn = 0;
            random_r(&generator, &drawn);
            number = static_cast<double>(drawn) / RAND_MAX;
        }
        if (sorted) sortInParallel(numbers);
        storeScalars(numbers.data(), std::min(numbers.size(), target.count - first), target.type,
                     target.at(first));
    }
}

void copyFile(const Target& target, const Fill& fill, std::string_view content) {
    if (content.size() != target.count * sizeOf(target.type)) {
        throw InputError(fill.location, fmt::format("the file holds {} {} values, but the "
                                                    "argument has {}",
                                                    content.size() / sizeOf(target.type),
                                                    nameOf(target.type), target.count));
    }
    std::ranges::copy(content, static_cast<char*>(target.data));
}

}  // namespace

void generate(const Fill& fill, const Scope& scope, std::string_view fileContent, ScalarType type,
              std::size_t count, void* out, const Arrays& arrays) {
    const Target target{type, count, out};
    switch (fill.kind) {
    case Fill::Kind::None:
        break;
    case Fill::Kind::Formula:
        evaluateElements(fill.first, scope, arrays, type, count, out);
        break;
    case Fill::Kind::Uniform:
        if (isFloat(type)) {
            drawUniform(target, fill, fill.first.number(scope), fill.second.number(scope));
            break;
        }
        [[fallthrough]];
    case Fill::Kind::Integers:
        drawIntegers(target, fill, fill.first.integer(scope), fill.second.integer(scope));
        break;
    case Fill::Kind::Normal:
        drawNormal(target, fill, fill.first.number(scope), fill.second.number(scope));
        break;
    case Fill::Kind::CRandom:
        drawAsC(target, static_cast<unsigned>(fill.first.integer(scope)), fill.sorted);
        break;
    case Fill::Kind::File:
        copyFile(target, fill, fileContent);
        break;
    }
}

}  // namespace hone
