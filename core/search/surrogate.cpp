#include "core/search/surrogate.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hone::search {
namespace {

float logExpectedGain(Belief belief, float toBeat) {
    const double z = (belief.mean - toBeat) / belief.deviation;
    const double logDensity = -z * z / 2 - std::log(2 * std::numbers::pi) / 2;
    // Far out, the exact form cancels to nothing.
    if (z < -6) return std::log(belief.deviation) + logDensity - std::log(z * z + 3);
    const double chance = std::erfc(-z / std::numbers::sqrt2) / 2;
    return std::log(belief.deviation * (z * chance + std::exp(logDensity)));
}

/// Each piece of advice is a feature and a hint.
Assumptions withAdvice(Assumptions assumptions, std::size_t count) {
    for (std::size_t at = 0; at < count; ++at) {
        assumptions.relevance.push_back(1.0F / count);
        assumptions.slopes.push_back({0.35F / count, 0.2F});
    }
    if (count > 0) assumptions.unexplained = 0.5F;
    return assumptions;
}

}  // namespace

Surrogate::Surrogate(const Encoding& encoding, std::vector<Advice> advice)
    : m_encoding(encoding),
      m_advice(std::move(advice)),
      m_model(withAdvice(encoding.assumptions(), m_advice.size())) {}

std::vector<Point> Surrogate::encode(std::span<const Configuration> configurations) const {
    // Standardised merits span about this much, and features span 1.
    constexpr float spread = 4;
    std::vector<Point> points;
    points.reserve(configurations.size());
    for (const Configuration& one : configurations) points.push_back(m_encoding.encode(one));
    for (const Advice& advice : m_advice) {
        const std::vector<float> opinions = advice.opinions(configurations, points);
        for (std::size_t at = 0; at < points.size(); ++at) {
            points[at].features.push_back(opinions[at] / spread);
            points[at].hints.push_back(opinions[at]);
        }
    }
    return points;
}

float Surrogate::fit(const Sample& sample) {
    const std::vector<Point> points = encode(sample.configurations);
    const std::size_t count = sample.merits.size();
    // With more results, a step costs more and each result changes less.
    constexpr std::size_t many = 48;
    if (count >= 4 && sample.total > m_adaptedAt + count / many) {
        m_model.adapt(std::span(points).first(count), sample.merits, count < many ? 3 : 1);
        m_adaptedAt = sample.total;
    }
    // While results are few or alike, matching the best of them is no gain.
    m_toBeat = count == 0 ? 1 : std::max(sample.merits.front(), 1.0F);
    return m_model.condition(points, sample.merits);
}

std::vector<float> Surrogate::promises(std::span<const Configuration> configurations) const {
    std::vector<float> result;
    result.reserve(configurations.size());
    for (const Belief belief : m_model.predict(encode(configurations)))
        result.push_back(logExpectedGain(belief, m_toBeat));
    return result;
}

}  // namespace hone::search
