#include "core/search/advice.h"

#include <algorithm>
#include <numeric>

namespace hone::search {
namespace {

float correlationOf(std::vector<float> one, std::vector<float> other) {
    standardise(one);
    standardise(other);
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0F) / one.size();
}

}  // namespace

std::optional<Advice> Advice::from(const Prior& prior, const Space& space, const Encoding& encoding,
                                   std::size_t objectives, Random& random) {
    constexpr std::size_t mostFavourites = 64;
    constexpr std::size_t mostFitted = 128;
    constexpr int fittingSteps = 20;
    Prior results = prior;
    for (Observation& result : results) {
        if (!succeeded(result.costs)) result.costs.clear();
    }
    std::vector<float> merits = meritsOf(results, std::vector<float>(objectives, 1));
    if (merits.empty() || std::ranges::max(merits) == 0) return std::nullopt;
    standardise(merits);

    Advice advice(encoding);
    for (const std::size_t at : leaders(merits, merits.size())) {
        const auto& [configuration, costs] = results[at];
        if (advice.m_measured.emplace(configuration, merits[at]).second && !costs.empty() &&
            advice.m_favourites.size() < mostFavourites && space.contains(configuration))
            advice.m_favourites.push_back(configuration);
    }
    std::vector<Point> points;
    std::vector<float> values;
    const auto add = [&](std::size_t at) {
        points.push_back(encoding.encode(results[at].configuration));
        values.push_back(merits[at]);
    };
    std::ranges::for_each(representatives(merits, mostFitted, random), add);
    advice.m_model.adapt(points, values, fittingSteps);
    advice.m_model.condition(points, values);

    // Results that don't even predict each other say nothing of a new run.
    constexpr std::size_t checked = 400;
    constexpr float leastCorrelation = 0.2F;
    if (results.size() < 4 * mostFitted) return advice;
    points.clear();
    values.clear();
    while (points.size() < checked) add(random() % results.size());
    if (correlationOf(advice.m_model.means(points), values) < leastCorrelation) return std::nullopt;
    return advice;
}

std::vector<float> Advice::opinions(std::span<const Configuration> configurations,
                                    std::span<const Point> points) const {
    std::vector<float> result(points.size());
    std::vector<std::size_t> unmeasured;
    std::vector<Point> toEstimate;
    for (std::size_t at = 0; at < points.size(); ++at) {
        if (const auto found = m_measured.find(configurations[at]); found != m_measured.end()) {
            result[at] = found->second;
        } else {
            unmeasured.push_back(at);
            toEstimate.push_back(points[at]);
        }
    }
    const std::vector<float> estimates = m_model.means(toEstimate);
    for (std::size_t at = 0; at < estimates.size(); ++at) result[unmeasured[at]] = estimates[at];
    return result;
}

std::vector<std::size_t> representatives(std::span<const float> merits, std::size_t count,
                                         Random& random) {
    std::vector<std::size_t> chosen = leaders(merits, merits.size() <= count ? count : count / 3);
    std::vector<bool> taken(merits.size());
    for (const std::size_t at : chosen) taken[at] = true;
    while (chosen.size() < std::min(count, merits.size())) {
        const std::size_t at = random() % merits.size();
        if (!taken[at]) chosen.push_back(at);
        taken[at] = true;
    }
    return chosen;
}

}  // namespace hone::search
