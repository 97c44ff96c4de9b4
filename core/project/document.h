#pragma once

#include <optional>
#include <span>

#include "core/base/text.h"
#include "core/expr/expression.h"

namespace hone {

/// A part of a TOML or JSON file that knows its line and keeps the order written. Each accessor
/// throws InputError there if the part is not what it asks for.
struct Node {
    enum class Kind : std::uint8_t { Scalar, List, Table };

    Kind kind = Kind::Scalar;
    /// The key that it stands under; the items of a list have the list's.
    std::string key;
    Value scalar;
    std::vector<Node> children;
    Location location;

    [[noreturn]] void fail(const std::string& cause) const;

    [[nodiscard]] bool isText() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::uint64_t wholeNumber(std::int64_t least) const;
    [[nodiscard]] double nonNegative() const;
    [[nodiscard]] Seconds duration() const;
    /// The position of the text in `choices`, whatever its letter case.
    [[nodiscard]] std::size_t choice(const std::vector<std::string>& choices) const;
    /// The content as it stands: text is text, not an expression.
    [[nodiscard]] Value literal() const;
    /// From a number, from text, or from a list of those.
    [[nodiscard]] Expression expression() const;
    /// The same, where only the names in `known` may appear.
    [[nodiscard]] Expression expression(std::span<const std::string> known) const;

    /// The items of a list. Anything else counts as a list of one.
    [[nodiscard]] std::span<const Node> items() const;
    [[nodiscard]] std::span<const Node> members() const;
    [[nodiscard]] const Node* find(std::string_view name) const;
    [[nodiscard]] const Node& at(std::string_view name) const;
    /// The items or members under `name`; none where it is absent.
    [[nodiscard]] std::span<const Node> itemsOf(std::string_view name) const;
    [[nodiscard]] std::span<const Node> membersOf(std::string_view name) const;
    /// Fails on any other key. `what` names this table in the message, as in "an argument".
    void allowKeys(std::string_view what, const std::vector<std::string>& keys) const;
};

/// Both give a table, or throw InputError. `file` is for locations.
Node parseToml(std::string_view text, const std::string& file);
/// A member that is null counts as absent.
Node parseJson(std::string_view text, const std::string& file);

}  // namespace hone
