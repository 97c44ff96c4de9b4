#include "core/project/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/project/names.h"

namespace hone {

void requireConstants(const Kernel& kernel, const Scope& replacements) {
    Names names;
    for (const auto& [name, value] : kernel.constants) names.push_back(name);
    for (const auto& [name, value] : replacements) {
        if (contains(names, name)) continue;
        throw InputError({kernel.projectPath},
                         fmt::format("there is no constant '{}'{}", name, suggestion(name, names)));
    }
}

Parameter& addParameter(Kernel& kernel, const std::string& name, const Node& values) {
    requireNewName(kernel, name, values);
    const Value given =
        values.isText() ? values.expression().evaluate(kernel.constants) : values.literal();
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
        kernel.notes.push_back(
            fmt::format("{}repeated values of '{}' count once", values.location.prefix(), name));
    }
    return kernel.parameters.emplace_back(std::move(parameter));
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
        if (!constraint.holds(scope)) return &constraint;
    }
    return nullptr;
}

}  // namespace hone
