#pragma once

#include "core/project/document.h"
#include "core/project/project.h"

namespace hone {

/// Fails, with a suggestion, where `replacements` names something that is no constant of `kernel`.
void requireConstants(const Kernel& kernel, const Scope& replacements);

/// `values` is a list, one value, or an expression over the constants.
Parameter& addParameter(Kernel& kernel, const std::string& name, const Node& values);

/// The position of the parameter that the key of `member` names.
std::size_t parameterIndex(const Kernel& kernel, const Node& member);

/// The position of `value` among the parameter's values. Numbers match by value.
std::optional<std::uint32_t> valueIndex(const Parameter& parameter, const Value& value);

/// If the parameter is some argument's type: the position of the value that keeps the most digits.
std::optional<std::uint32_t> widestType(const Kernel& kernel, const Parameter& parameter);

/// The first constraint that `configuration` breaks, if any.
const Expression* brokenConstraint(const Kernel& kernel, const Configuration& configuration);

}  // namespace hone
