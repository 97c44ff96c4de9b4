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
    /// Throws InputError, naming the constraint to blame, where none is left.
    Space(std::vector<Parameter> parameters, const std::vector<Expression>& constraints,
          const Scope& constants);

    [[nodiscard]] const std::vector<Parameter>& parameters() const;
    [[nodiscard]] Count cartesianSize() const;
    [[nodiscard]] Count size() const;
    [[nodiscard]] bool contains(const Configuration& configuration) const;
    /// A uniform draw.
    [[nodiscard]] Configuration sample(Random& random) const;
    /// A function that gives each configuration once, and then nothing.
    [[nodiscard]] std::function<std::optional<Configuration>()> enumerate() const;

private:
    struct Structure;
    std::shared_ptr<const Structure> m_structure;
};

}  // namespace hone
