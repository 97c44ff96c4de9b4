#include "core/project/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/expr/evaluator.h"
#include "core/project/limits.h"
#include "core/project/names.h"

namespace hone {

Value ValueReader::read(const Node& node) {
    const Expression formula = node.isText() ? node.expression() : Expression();
    try {
        Value value = formula.empty() ? node.literal()
                                      : expr::evaluate(formula.root(), m_kernel.constants, m_steps);
        if ((m_values += expr::weightOf(value)) <= limits::values) return value;
    } catch (const expr::Failure& failure) {
        throw formula.error(failure.what());
    }
    node.fail(fmt::format("the constants and parameters hold more than {} values", limits::values));
}

void ValueReader::addConstant(const Node& member, const Scope& replacements) {
    requireNewName(m_kernel, member.key, member);
    Value value = read(member);
    const auto replaced = replacements.find(member.key);
    if (replaced != replacements.end()) value = replaced->second;
    m_kernel.constants[member.key] = std::move(value);
}

Parameter& ValueReader::addParameter(const std::string& name, const Node& values) {
    requireNewName(m_kernel, name, values);
    if (m_kernel.parameters.size() == limits::parameters)
        values.fail(
            fmt::format("a kernel cannot have more than {} parameters", limits::parameters));
    const Value given = read(values);
    const auto* list = std::get_if<Value::List>(&given.data);
    Parameter parameter{.name = name};
    std::set<std::string> seen;
    for (const Value& value : list != nullptr ? std::span(*list) : std::span(&given, 1)) {
        if (std::holds_alternative<Value::List>(value.data)) {
            values.fail(
                fmt::format("the values of '{}' must be numbers, bools or text, but one "
                            "is the list {}",
                            name, value.literal()));
        }
        if (seen.insert(value.literal()).second) parameter.values.push_back(value);
    }
    if (parameter.values.empty()) values.fail(fmt::format("'{}' has no values", name));
    if (list != nullptr && list->size() > parameter.values.size()) {
        m_kernel.notes.push_back(
            fmt::format("{}repeated values of '{}' count once", values.location.prefix(), name));
    }
    return m_kernel.parameters.emplace_back(std::move(parameter));
}

std::size_t parameterIndex(const Kernel& kernel, const Node& member) {
    Names names;
    for (const Parameter& parameter : kernel.parameters) {
        if (parameter.name == member.key) return names.size();
        names.push_back(parameter.name);
    }
    member.fail(
        fmt::format("there is no parameter '{}'{}", member.key, suggestion(member.key, names)));
}

std::optional<std::uint32_t> valueIndex(const Parameter& parameter, const Value& value) {
    auto found = std::ranges::find(parameter.values, value);
    if (found == parameter.values.end()) {
        found = std::ranges::find(parameter.values, value.number(), &Value::number);
    }
    if (found == parameter.values.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - parameter.values.begin());
}

std::optional<std::uint32_t> widestType(const Kernel& kernel, const Parameter& parameter) {
    if (std::ranges::count(kernel.arguments, parameter.name, &Argument::typeParameter) == 0)
        return {};
    const auto digits = [](const Value& value) {
        const ScalarType type = parseDataType(value.text()).scalar;
        return std::pair(sizeOf(type),
                         type != ScalarType::BFloat16 && type != ScalarType::Float8E5M2);
    };
    return std::ranges::max_element(parameter.values, {}, digits) - parameter.values.begin();
}

const Expression* brokenConstraint(const Kernel& kernel, const Configuration& configuration) {
    Scope scope = kernel.constants;
    bindValues(kernel.parameters, configuration, scope);
    for (const Expression& constraint : kernel.constraints) {
        try {
            expr::Meter meter;
            if (!expr::evaluate(constraint.root(), scope, meter).truth()) return &constraint;
        } catch (const expr::Failure& failure) {
            // As in a Space, which reports any other failure unless the configuration is ruled out.
            if (failure.kind() == expr::Failure::Kind::DivisionByZero) return &constraint;
        }
    }
    return nullptr;
}

}  // namespace hone
