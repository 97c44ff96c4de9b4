#pragma once

#include <unordered_map>

#include "core/search/encoding.h"
#include "core/search/history.h"
#include "core/search/merit.h"

namespace hone::search {

/// What one set of earlier results says about any configuration.
class Advice {
public:
    /// Nothing where they all failed, or are no more than noise.
    static std::optional<Advice> from(const Prior& prior, const Space& space,
                                      const Encoding& encoding, std::size_t objectives,
                                      Random& random);

    /// Its best valid configurations, the best first.
    [[nodiscard]] const std::vector<Configuration>& favourites() const { return m_favourites; }
    /// Standardised merits: as measured then, or else estimated. `points` are their encodings.
    [[nodiscard]] std::vector<float> opinions(std::span<const Configuration> configurations,
                                              std::span<const Point> points) const;

private:
    explicit Advice(const Encoding& encoding) : m_model(encoding.assumptions()) {}

    std::unordered_map<Configuration, float, ConfigurationHash> m_measured;
    std::vector<Configuration> m_favourites;
    GaussianProcess m_model;
};

/// The positions of up to `count` results to fit a model to: the best, and others at random.
std::vector<std::size_t> representatives(std::span<const float> merits, std::size_t count,
                                         Random& random);

}  // namespace hone::search
