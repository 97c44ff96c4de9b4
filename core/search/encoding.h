#pragma once

#include <array>
#include <optional>

#include "core/search/gaussian_process.h"
#include "core/space/space.h"

namespace hone::search {

/// Describes configurations in the terms that tend to decide a GPU kernel's speed. Of the
/// parameters' names, only block_size_x, _y and _z mean anything.
class Encoding {
public:
    explicit Encoding(const Space& space);

    [[nodiscard]] const Assumptions& assumptions() const { return m_assumptions; }
    [[nodiscard]] Point encode(const Configuration& configuration) const;

private:
    using Measure = std::function<float(const Configuration&)>;

    void addParameter(std::size_t position, const Parameter& parameter);
    void addProducts(const std::vector<Parameter>& parameters);
    /// Scales it to [0, 1], and leaves it out where it never varies.
    void addFeature(const Measure& measure, float relevance);
    /// Centres it, and leaves it out where it never varies.
    void addHint(const Measure& measure, Belief slope);

    /// They show what range a measure has under the constraints.
    std::vector<Configuration> m_samples;
    std::vector<Measure> m_features;
    std::vector<Measure> m_hints;
    Assumptions m_assumptions;
};

}  // namespace hone::search
