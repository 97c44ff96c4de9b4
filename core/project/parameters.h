#pragma once

#include "core/expr/operators.h"
#include "core/project/document.h"
#include "core/project/project.h"

namespace hone {

/// Adds a kernel's constants and parameters, whose values share the limits on steps and size.
/// A value is written out, or is an expression over the constants so far.
class ValueReader {
public:
    explicit ValueReader(Kernel& kernel) : m_kernel(kernel) {}

    void addConstant(const Node& member, const Scope& replacements);
    /// `values` gives a list or one value.
    Parameter& addParameter(const std::string& name, const Node& values);

private:
    Value read(const Node& node);

    Kernel& m_kernel;
    expr::Meter m_steps;
    std::size_t m_values = 0;
};

/// The position of the parameter that the key of `member` names.
std::size_t parameterIndex(const Kernel& kernel, const Node& member);

/// The position of `value` among the parameter's values. Numbers match by value.
std::optional<std::uint32_t> valueIndex(const Parameter& parameter, const Value& value);

/// If the parameter is some argument's type: the position of the value that keeps the most digits.
std::optional<std::uint32_t> widestType(const Kernel& kernel, const Parameter& parameter);

/// The first constraint that `configuration` breaks, if any.
const Expression* brokenConstraint(const Kernel& kernel, const Configuration& configuration);

}  // namespace hone
