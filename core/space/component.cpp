#include "core/space/component.h"

#include <algorithm>

namespace hone::space {

bool Component::Filter::passes(const Definition& definition, Checker& checker,
                               const Configuration& configuration) const {
    const Checker::Verdict verdict = checker.judge(configuration);
    if (verdict == Checker::Verdict::Failed) definition.reportFailure(conditions, configuration);
    return verdict == Checker::Verdict::Valid;
}

bool Component::contains(const Definition& definition, const Configuration& configuration) const {
    const auto holdsIt = [&](const Diagram& diagram) { return diagram.contains(configuration); };
    if (!std::ranges::all_of(diagrams, holdsIt)) return false;
    if (!filter) return true;
    Checker checker(definition, filter->program);
    return filter->passes(definition, checker, configuration);
}

void Component::sample(const Definition& definition, Random& random,
                       Configuration& configuration) const {
    samplePath(random, configuration);
    if (!filter) return;
    Checker checker(definition, filter->program);
    while (!filter->passes(definition, checker, configuration)) samplePath(random, configuration);
}

void Component::samplePath(Random& random, Configuration& configuration) const {
    for (const Diagram& diagram : diagrams) diagram.sample(random, configuration);
}

}  // namespace hone::space
