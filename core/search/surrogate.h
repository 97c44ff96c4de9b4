#pragma once

#include "core/search/advice.h"

namespace hone::search {

/// The results that a model is fitted to.
struct Sample {
    /// Those with a merit, the best first; then pending ones.
    std::vector<Configuration> configurations;
    /// Standardised.
    std::vector<float> merits;
    /// How many results there are in all.
    std::size_t total = 0;
};

/// A stand-in for the device: it guesses what trying a configuration would gain.
class Surrogate {
public:
    /// `encoding` must outlive it. Advice is trusted at first, then as far as results agree.
    Surrogate(const Encoding& encoding, std::vector<Advice> advice);

    [[nodiscard]] const std::vector<Advice>& advice() const { return m_advice; }
    /// Returns how well it explains the merits: the logarithm of their likelihood.
    float fit(const Sample& sample);
    /// For each, the logarithm of the expected gain over the best so far.
    [[nodiscard]] std::vector<float> promises(std::span<const Configuration> configurations) const;

private:
    [[nodiscard]] std::vector<Point> encode(std::span<const Configuration> configurations) const;

    const Encoding& m_encoding;
    std::vector<Advice> m_advice;
    GaussianProcess m_model;
    /// Sample::total when the model last adapted.
    std::size_t m_adaptedAt = 0;
    float m_toBeat = 0;
};

}  // namespace hone::search
