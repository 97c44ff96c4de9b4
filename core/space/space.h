#pragma once

#include <memory>
#include <random>

#include "core/expr/expression.h"
#include "core/space/parameter.h"

namespace hone {

using Random = std::mt19937_64;

/// A number of configurations. Whole up to 2^64, since long double has a 64-bit mantissa.
struct Count {
    long double value = 0;
    /// False where counting was out of reach and `value` is an estimate.
    bool exact = true;

    /// "4362" or "about 1.2e15".
    [[nodiscard]] std::string text() const;
};

/// The configurations that satisfy every constraint. They are never listed in memory.
/// Immutable and cheap to copy.
class Space {
public:
    /// Each call gives another configuration, and after the last one nothing.
    using Walk = std::function<std::optional<Configuration>()>;

    /// A configuration for which a constraint divides by zero is not valid. Throws InputError,
    /// naming the constraint to blame, where none is left, or where a constraint fails in another
    /// way for a configuration that the others allow. Where the size is an estimate, such a failure
    /// may surface only when a member function meets that configuration.
    Space(std::vector<Parameter> parameters, const std::vector<Expression>& constraints,
          const Scope& constants);
    /// Exactly these configurations, in any order and with any repeats. Throws InputError where
    /// there is none.
    static Space of(std::vector<Parameter> parameters, std::vector<Configuration> configurations);

    [[nodiscard]] const std::vector<Parameter>& parameters() const;
    [[nodiscard]] Count cartesianSize() const;
    [[nodiscard]] Count size() const;
    [[nodiscard]] bool contains(const Configuration& configuration) const;
    /// A uniform draw.
    [[nodiscard]] Configuration sample(Random& random) const;
    /// `most` uniform draws; fewer, down to `least`, where each takes many attempts.
    [[nodiscard]] std::vector<Configuration> samples(Random& random, std::size_t most,
                                                     std::size_t least = 1) const;
    /// The first parameter changes slowest, except where another order made counting much cheaper.
    [[nodiscard]] Walk enumerate() const;
    /// The configuration that enumerate() gives at `index`. Throws Error unless the size is exact
    /// and above it.
    [[nodiscard]] Configuration at(std::uint64_t index) const;
    /// All configurations in a seeded random order.
    [[nodiscard]] Walk shuffle(std::uint64_t seed) const;

private:
    struct Structure;

    explicit Space(std::shared_ptr<const Structure> structure);
    [[nodiscard]] Walk drawWithoutRepeats(std::uint64_t seed) const;

    std::shared_ptr<const Structure> m_structure;
};

}  // namespace hone
