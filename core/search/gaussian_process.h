#pragma once

#include <memory>
#include <span>
#include <vector>

namespace hone::search {

/// What the model sees of a configuration.
struct Point {
    /// Points that are close in these behave alike. Differences count up to 1.
    std::vector<float> features;
    /// The value may rise or fall in proportion to each of these.
    std::vector<float> hints;
};

/// A normal distribution.
struct Belief {
    float mean = 0;
    float deviation = 1;
};

/// What is assumed before any value is known.
struct Assumptions {
    /// For each feature, how much it is likely to matter; 1 is ordinary.
    std::vector<float> relevance;
    /// For each hint, its slope.
    std::vector<Belief> slopes;
    /// The variance that the hints are likely to leave.
    float unexplained = 1;
};

/// Regression that knows how sure it is. Values should have a mean of 0 and a deviation of 1.
/// The work grows with the cube of the number of points.
class GaussianProcess {
public:
    explicit GaussianProcess(const Assumptions& assumptions);
    GaussianProcess(GaussianProcess&&) noexcept;
    GaussianProcess& operator=(GaussianProcess&&) noexcept;
    ~GaussianProcess();

    /// Moves each feature's relevance, and the noise, some steps towards what explains the values.
    void adapt(std::span<const Point> points, std::span<const float> values, int steps);
    /// Points beyond the last value are pending: they add certainty, and leave the means alone.
    /// Returns the logarithm of the values' likelihood, up to a constant.
    float condition(std::span<const Point> points, std::span<const float> values);
    [[nodiscard]] std::vector<Belief> predict(std::span<const Point> points) const;
    /// Much quicker than predict().
    [[nodiscard]] std::vector<float> means(std::span<const Point> points) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace hone::search
