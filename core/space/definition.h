#pragma once

#include "core/expr/expression.h"
#include "core/expr/syntax.h"
#include "core/space/parameter.h"

namespace hone::space {

/// Positions in Definition::parameters.
using ParameterList = std::vector<std::size_t>;

/// One side of a constraint's top-level `and`s.
struct Condition {
    const expr::Node* node = nullptr;
    /// Its position in Definition::constraints.
    std::size_t constraint = 0;
    ParameterList parameters;
};

/// A space as the user wrote it.
struct Definition {
    /// Throws InputError for an unknown name, or a parameter with no values.
    Definition(std::vector<Parameter> allParameters, std::vector<Expression> allConstraints,
               Scope givenConstants);

    /// Those with a choice of values that `node` reads, in order of appearance.
    [[nodiscard]] ParameterList parametersOf(const expr::Node& node) const;
    /// How many configurations these have, constraints aside.
    [[nodiscard]] long double combinations(const ParameterList& list) const;
    /// In the order written.
    [[nodiscard]] std::vector<Condition> conditions() const;
    /// Throws the error that one of `suspects` runs into at `configuration`.
    [[noreturn]] void reportFailure(std::span<const Condition> suspects,
                                    const Configuration& configuration) const;

    std::vector<Parameter> parameters;
    std::vector<Expression> constraints;
    /// Parameters with a single value are among them.
    Scope constants;
    /// The other parameters.
    std::map<std::string, std::size_t> varying;
};

}  // namespace hone::space
