#pragma once

#include "core/space/checker.h"
#include "core/space/diagram.h"

namespace hone::space {

/// Parameters that no condition ties to any others. Where counting is within reach, it is one
/// diagram. Otherwise the diagrams leave out the widest conditions, which then filter their paths.
struct Component {
    struct Filter {
        std::vector<Condition> conditions;
        Program program;
        /// An estimate of the share of paths that pass.
        long double share = 1;

        /// Throws InputError where a condition cannot be evaluated.
        bool passes(const Definition& definition, Checker& checker,
                    const Configuration& configuration) const;
    };

    std::vector<Diagram> diagrams;
    std::optional<Filter> filter;

    // These touch only its own parameters.
    [[nodiscard]] bool contains(const Definition& definition,
                                const Configuration& configuration) const;
    void sample(const Definition& definition, Random& random, Configuration& configuration) const;
    /// Ignores the filter.
    void samplePath(Random& random, Configuration& configuration) const;
};

/// Components that cover all parameters, none of them empty. Throws InputError.
std::vector<Component> decompose(const Definition& definition);

}  // namespace hone::space
