#include "core/expr/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/expr/evaluator.h"
#include "core/expr/functions.h"
#include "core/expr/parser.h"

namespace hone {

Expression::Expression(std::string text, Location location)
    : m_text(std::move(text)), m_location(std::move(location)) {
    try {
        m_root = expr::parse(m_text);
    } catch (const expr::Failure& failure) {
        throw error(failure.what());
    }
}

std::vector<std::string> Expression::names() const {
    return empty() ? std::vector<std::string>() : expr::freeNames(*m_root);
}

void Expression::requireNames(std::span<const std::string> known) const {
    for (const std::string& name : names()) {
        if (std::ranges::find(known, name) == known.end() && expr::findConstant(name) == nullptr) {
            throw error(expr::unknownName(name, {known.begin(), known.end()}).what());
        }
    }
}

std::optional<std::pair<Expression, Expression>> Expression::sidesOfEquality() const {
    if (empty() || root().kind != ExpressionNode::Kind::Binary ||
        root().op != expr::Operator::Equal) {
        return std::nullopt;
    }
    const auto side = [&](const ExpressionNode& node) {
        return Expression(m_text.substr(node.begin, node.end - node.begin), m_location);
    };
    return std::pair(side(root()[0]), side(root()[1]));
}

Value Expression::evaluate(const Scope& scope) const {
    if (empty()) throw error("the expression is empty");
    try {
        expr::Meter meter;
        return expr::evaluate(*m_root, scope, meter);
    } catch (const expr::Failure& failure) {
        throw error(failure.what());
    }
}

double Expression::number(const Scope& scope) const {
    const Value value = evaluate(scope);
    if (!value.isNumber()) throw error(fmt::format("expected a number, not {}", value.typeName()));
    return value.number();
}

std::int64_t Expression::integer(const Scope& scope) const {
    const Value value = evaluate(scope);
    if (const auto* whole = std::get_if<std::int64_t>(&value.data)) return *whole;
    const double real = value.number();
    if (real == std::trunc(real) && std::abs(real) < 0x1p63) return static_cast<std::int64_t>(real);
    throw error(fmt::format("expected a whole number within 64 bits, not {}",
                            value.isNumber() ? value.text() : value.typeName()));
}

bool Expression::holds(const Scope& scope) const {
    return evaluate(scope).truth();
}

InputError Expression::error(std::string_view cause) const {
    constexpr std::size_t longestQuote = 300;
    return {m_location, fmt::format("in '{:.{}}{}': {}", m_text, longestQuote,
                                    m_text.size() > longestQuote ? "..." : "", cause)};
}

}  // namespace hone
