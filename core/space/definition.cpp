#include "core/space/definition.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/expr/evaluator.h"

namespace hone::space {
namespace {

void splitAtAnds(const expr::Node& node, std::vector<const expr::Node*>& parts) {
    if (node.kind != expr::Node::Kind::And) {
        parts.push_back(&node);
        return;
    }
    splitAtAnds(node[0], parts);
    splitAtAnds(node[1], parts);
}

}  // namespace

Definition::Definition(std::vector<Parameter> allParameters, std::vector<Expression> allConstraints,
                       Scope givenConstants)
    : parameters(std::move(allParameters)),
      constraints(std::move(allConstraints)),
      constants(std::move(givenConstants)) {
    std::vector<std::string> known;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const Parameter& parameter = parameters[at];
        if (parameter.values.empty())
            throw InputError(fmt::format("the parameter '{}' has no values", parameter.name));
        if (parameter.values.size() == 1) {
            constants[parameter.name] = parameter.values.front();
        } else {
            varying[parameter.name] = at;
            known.push_back(parameter.name);
        }
    }
    for (const auto& entry : constants) known.push_back(entry.first);
    std::erase_if(constraints, std::mem_fn(&Expression::empty));
    for (const Expression& constraint : constraints) constraint.requireNames(known);
}

ParameterList Definition::parametersOf(const expr::Node& node) const {
    ParameterList list;
    for (const std::string& name : expr::freeNames(node)) {
        if (const auto found = varying.find(name); found != varying.end())
            list.push_back(found->second);
    }
    return list;
}

long double Definition::combinations(const ParameterList& list) const {
    long double product = 1;
    for (const std::size_t at : list) product *= parameters[at].values.size();
    return product;
}

std::vector<Condition> Definition::conditions() const {
    std::vector<Condition> all;
    for (std::size_t at = 0; at < constraints.size(); ++at) {
        std::vector<const expr::Node*> parts;
        splitAtAnds(constraints[at].root(), parts);
        for (const expr::Node* part : parts) all.push_back({part, at, parametersOf(*part)});
    }
    return all;
}

void Definition::reportFailure(std::span<const Condition> suspects,
                               const Configuration& configuration) const {
    Scope scope = constants;
    bindValues(parameters, configuration, scope);
    for (const Condition& condition : suspects) {
        try {
            expr::Meter meter;
            expr::evaluate(*condition.node, scope, meter);
        } catch (const expr::Failure& failure) {
            std::vector<std::string> parts{failure.what()};
            for (const std::size_t at : condition.parameters) {
                const std::string& name = parameters[at].name;
                parts.push_back(fmt::format("{}{}={}", parts.size() == 1 ? "where " : "", name,
                                            scope[name].text()));
            }
            throw constraints[condition.constraint].error(join(parts, ", "));
        }
    }
    throw Error("a compiled constraint failed where its expression does not");
}

}  // namespace hone::space
