#include "core/search/encoding.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/text.h"
#include "core/search/neighbourhood.h"

namespace hone::search {
namespace {

/// Whether all its values are whole numbers from 1 up.
bool isSize(const Parameter& parameter) {
    return std::ranges::all_of(parameter.values, [](const Value& value) {
        const auto* whole = std::get_if<std::int64_t>(&value.data);
        return whole != nullptr && *whole > 0;
    });
}

bool isBlockSize(const Parameter& parameter) {
    const std::string name = lowerCase(parameter.name);
    return isSize(parameter) &&
           (name == "block_size_x" || name == "block_size_y" || name == "block_size_z");
}

/// `function` of a parameter's number, from a table.
auto tabulated(std::size_t position, const Parameter& parameter,
               const std::function<double(double)>& function) {
    std::vector<float> table;
    table.reserve(parameter.values.size());
    for (const Value& value : parameter.values) table.push_back(function(value.number()));
    return [position, table = std::move(table)](const Configuration& configuration) {
        return table[configuration[position]];
    };
}

/// The product of the parameters that `chosen` accepts.
auto productOf(const std::vector<Parameter>& parameters,
               const std::function<bool(const Parameter&)>& chosen) {
    std::vector<std::function<float(const Configuration&)>> factors;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (chosen(parameters[at]))
            factors.emplace_back(tabulated(at, parameters[at], std::identity()));
    }
    return [factors](const Configuration& configuration) {
        double product = 1;
        for (const auto& factor : factors) product *= factor(configuration);
        return std::min(product, 1e300);
    };
}

/// Zero passes, since it usually means "none" or "automatic".
bool isPowerOfTwo(double number) {
    int exponent = 0;
    return number == 0 || std::frexp(number, &exponent) == 0.5;
}

}  // namespace

Encoding::Encoding(const Space& space) {
    Random random;
    m_samples = space.samples(random, 512, 16);
    for (std::size_t at = 0; at < space.parameters().size(); ++at)
        addParameter(at, space.parameters()[at]);
    addProducts(space.parameters());
    m_samples = {};
}

void Encoding::addParameter(std::size_t position, const Parameter& parameter) {
    const std::size_t count = parameter.values.size();
    if (count < 2) return;
    const bool ordered = count > 2 && isOrdered(parameter);
    // Any one value may behave unlike those beside it.
    m_features.emplace_back([position](const Configuration& one) { return one[position]; });
    m_assumptions.relevance.push_back(ordered ? 0.15F : 0.5F);
    if (!ordered) return;

    // Sizes act by their ratios. Other numbers count by their rank.
    std::vector<double> sorted;
    for (const Value& value : parameter.values) sorted.push_back(value.number());
    std::ranges::sort(sorted);
    const auto scale = [&](double number) -> double {
        if (sorted.front() > 0) return std::log(number);
        return std::ranges::lower_bound(sorted, number) - sorted.begin();
    };
    const double least = scale(sorted.front());
    const double range = std::max(scale(sorted.back()) - least, 1e-30);
    m_features.emplace_back(tabulated(
        position, parameter, [&](double number) { return (scale(number) - least) / range; }));
    m_assumptions.relevance.push_back(1);

    const auto isCount = [](double number) { return number >= 0 && number == std::floor(number); };
    if (!std::ranges::all_of(sorted, isCount)) return;
    // Powers of two divide common sizes, and align with warps, banks and cache lines.
    const Measure powerOfTwo = tabulated(position, parameter, isPowerOfTwo);
    addFeature(powerOfTwo, 0.25F);
    addHint(powerOfTwo, isBlockSize(parameter) ? Belief{0.4F, 0.4F} : Belief{0.2F, 0.25F});
}

void Encoding::addProducts(const std::vector<Parameter>& parameters) {
    const auto isOtherSize = [](const Parameter& parameter) {
        return parameter.values.size() > 1 && isSize(parameter) && !isBlockSize(parameter);
    };
    const auto threads = productOf(parameters, isBlockSize);
    const auto work = productOf(parameters, isOtherSize);
    const auto blockSizes = std::ranges::count_if(parameters, [](const Parameter& parameter) {
        return parameter.values.size() > 1 && isBlockSize(parameter);
    });
    const auto otherSizes = std::ranges::count_if(parameters, isOtherSize);
    // Tiles, vectors and unrolling multiply a thread's work and registers, and threads a block's.
    if (blockSizes > 1)
        addFeature([=](const Configuration& one) { return std::log(threads(one)); }, 1);
    if (otherSizes > 1)
        addFeature([=](const Configuration& one) { return std::log(work(one)); }, 0.5F);
    if (blockSizes > 0 && otherSizes > 0)
        addFeature(
            [=](const Configuration& one) { return std::log(threads(one)) + std::log(work(one)); },
            0.5F);
    if (blockSizes == 0) return;

    constexpr double warp = 32;
    // The share of lanes that have a thread.
    addHint(
        [=](const Configuration& one) {
            return threads(one) / (warp * std::ceil(threads(one) / warp));
        },
        {1, 0.7F});
    // Doublings away from the customary 128 to 256 threads.
    addHint(
        [=](const Configuration& one) {
            return std::max(0.0, std::abs(std::log2(threads(one)) - 7.5) - 0.5);
        },
        {-0.25F, 0.25F});
    // Halvings of a row of threads below a warp, which scatter its accesses.
    const auto isRow = [](const Parameter& parameter) {
        return isBlockSize(parameter) && lowerCase(parameter.name).back() == 'x';
    };
    addHint([row = productOf(parameters, isRow)](
                const Configuration& one) { return std::max(0.0, std::log2(warp / row(one))); },
            {-0.2F, 0.2F});
}

void Encoding::addFeature(const Measure& measure, float relevance) {
    std::vector<float> seen(m_samples.size());
    std::ranges::transform(m_samples, seen.begin(), measure);
    const auto range = std::ranges::minmax(seen);
    if (range.max - range.min < 1e-4F) return;
    m_features.emplace_back([=](const Configuration& one) {
        return (measure(one) - range.min) / (range.max - range.min);
    });
    m_assumptions.relevance.push_back(relevance);
}

void Encoding::addHint(const Measure& measure, Belief slope) {
    std::vector<float> seen(m_samples.size());
    std::ranges::transform(m_samples, seen.begin(), measure);
    if (std::ranges::min(seen) == std::ranges::max(seen)) return;
    const float mean = std::reduce(seen.begin(), seen.end()) / seen.size();
    m_hints.emplace_back([=](const Configuration& one) { return measure(one) - mean; });
    m_assumptions.slopes.push_back(slope);
}

Point Encoding::encode(const Configuration& configuration) const {
    Point point{std::vector<float>(m_features.size()), std::vector<float>(m_hints.size())};
    const auto apply = [&](const Measure& measure) { return measure(configuration); };
    std::ranges::transform(m_features, point.features.begin(), apply);
    std::ranges::transform(m_hints, point.hints.begin(), apply);
    return point;
}

}  // namespace hone::search
