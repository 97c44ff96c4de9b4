#include "core/search/merit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hone::search {
namespace {

/// Each cost with the position of its result.
using CostList = std::vector<std::pair<double, std::size_t>>;

CostList listCosts(std::span<const Observation> results, std::size_t objective) {
    CostList costs;
    costs.reserve(results.size());
    for (std::size_t at = 0; at < results.size(); ++at) {
        if (!results[at].costs.empty()) costs.emplace_back(results[at].costs.at(objective), at);
    }
    return costs;
}

/// The share of the costs that are no better.
std::vector<float> rateByRank(std::span<const Observation> results, std::size_t objective) {
    CostList costs = listCosts(results, objective);
    std::ranges::sort(costs);
    std::vector<float> merits(results.size());
    for (std::size_t at = 0, better = 0; at < costs.size(); ++at) {
        if (costs[at].first != costs[better].first) better = at;
        merits[costs[at].second] = 1 - static_cast<float>(better) / costs.size();
    }
    return merits;
}

/// Speed relative to the best, which keeps the slowest from dominating a model. Costs that touch
/// zero have no such ratio.
std::vector<float> rateByRatio(std::span<const Observation> results) {
    const CostList costs = listCosts(results, 0);
    std::vector<float> merits(results.size());
    if (costs.empty()) return merits;
    const auto [best, worst] = std::ranges::minmax(costs);
    if (best.first <= 0 && worst.first >= 0) return rateByRank(results, 0);
    for (const auto& [cost, at] : costs)
        merits[at] = cost > 0 ? best.first / cost : cost / best.first;
    return merits;
}

}  // namespace

std::vector<float> meritsOf(std::span<const Observation> results, std::span<const float> weights) {
    if (weights.size() == 1) return rateByRatio(results);
    // The largest weighted shortfall reaches into hollows of the front, which a sum passes by.
    // A little of the sum breaks its ties.
    constexpr float sumShare = 0.1F;
    const float total = std::reduce(weights.begin(), weights.end());
    std::vector<float> largest(results.size());
    std::vector<float> sum(results.size());
    for (std::size_t objective = 0; objective < weights.size(); ++objective) {
        const std::vector<float> rated = rateByRank(results, objective);
        for (std::size_t at = 0; at < results.size(); ++at) {
            const float shortfall = weights[objective] * (1 - rated[at]);
            largest[at] = std::max(largest[at], shortfall / std::ranges::max(weights));
            sum[at] += shortfall / total;
        }
    }
    for (std::size_t at = 0; at < results.size(); ++at)
        sum[at] = 1 - std::lerp(largest[at], sum[at], sumShare);
    return sum;
}

std::vector<float> drawWeights(std::size_t objectives, Random& random) {
    std::vector<float> weights(objectives);
    // Cubed, so that the ends of the front get their share.
    for (float& weight : weights)
        weight = std::pow(std::uniform_real_distribution(0.01F, 1.0F)(random), 3.0F);
    return weights;
}

std::vector<std::size_t> leaders(std::span<const float> merits, std::size_t count) {
    std::vector<std::size_t> order(merits.size());
    std::iota(order.begin(), order.end(), 0);
    count = std::min(count, order.size());
    std::ranges::partial_sort(order, order.begin() + count, {},
                              [&](std::size_t at) { return std::pair(-merits[at], at); });
    order.resize(count);
    return order;
}

void standardise(std::span<float> values) {
    const double mean = std::reduce(values.begin(), values.end(), 0.0) / values.size();
    // A few merits that happen to be alike say little of the spread, so some typical ones are
    // added.
    constexpr double added = 2;
    constexpr double typicalDeviation = 0.25;
    double squares = added * typicalDeviation * typicalDeviation;
    for (const float value : values) squares += (value - mean) * (value - mean);
    const double deviation = std::sqrt(squares / (values.size() + added));
    for (float& value : values) value = (value - mean) / deviation;
}

}  // namespace hone::search
