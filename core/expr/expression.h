#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "core/base/error.h"
#include "core/expr/value.h"

namespace hone {

struct ExpressionNode;

/// A parsed expression in Python's syntax. Immutable, cheap to copy, and safe to share between
/// threads. Every failure is an InputError at its location that quotes its text.
class Expression {
public:
    /// An absent expression.
    Expression() = default;
    explicit Expression(std::string text, Location location = {});

    [[nodiscard]] bool empty() const { return m_root == nullptr; }
    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] const Location& location() const { return m_location; }
    [[nodiscard]] const ExpressionNode& root() const { return *m_root; }

    /// The free names, once each, in order of appearance. `pi`, `inf` and `nan` are among them,
    /// since a scope may redefine those.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Fails, with a suggestion, on a free name that is not in `known`.
    void requireNames(std::span<const std::string> known) const;
    /// The two sides, where the whole expression is one `==`.
    [[nodiscard]] std::optional<std::pair<Expression, Expression>> sidesOfEquality() const;

    [[nodiscard]] Value evaluate(const Scope& scope) const;
    [[nodiscard]] double number(const Scope& scope) const;
    /// Accepts a float only if it is whole.
    [[nodiscard]] std::int64_t integer(const Scope& scope) const;
    [[nodiscard]] bool holds(const Scope& scope) const;

    /// An error at its location that quotes its text.
    [[nodiscard]] InputError error(std::string_view cause) const;

private:
    std::string m_text;
    Location m_location;
    std::shared_ptr<const ExpressionNode> m_root;
};

}  // namespace hone
