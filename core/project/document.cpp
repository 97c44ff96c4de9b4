#include "core/project/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hone {
namespace {

[[noreturn]] void mustBe(const Node& node, std::string_view wanted) {
    std::string found = node.kind == Node::Kind::List ? "a list" : "a table";
    if (node.kind == Node::Kind::Scalar) found = node.scalar.literal();
    node.fail(fmt::format("'{}' must be {}, not {}", node.key, wanted, found));
}

template <typename Type>
const Type* scalarAs(const Node& node) {
    return node.kind == Node::Kind::Scalar ? std::get_if<Type>(&node.scalar.data) : nullptr;
}

}  // namespace

void Node::fail(const std::string& cause) const {
    throw InputError(location, cause);
}

bool Node::isText() const {
    return scalarAs<std::string>(*this) != nullptr;
}

const std::string& Node::text() const {
    if (!isText()) mustBe(*this, "text in quotes");
    return std::get<std::string>(scalar.data);
}

bool Node::flag() const {
    const bool* value = scalarAs<bool>(*this);
    if (value == nullptr) mustBe(*this, "true or false");
    return *value;
}

std::uint64_t Node::wholeNumber(std::int64_t least) const {
    const std::string wanted = fmt::format("a whole number, {} or more", least);
    if (kind != Kind::Scalar || isText() || std::trunc(scalar.number()) != scalar.number()) {
        mustBe(*this, wanted);
    }
    const std::int64_t number = expression().integer({});
    if (number < least) mustBe(*this, wanted);
    return number;
}

double Node::nonNegative() const {
    if (kind != Kind::Scalar || !std::isfinite(scalar.number()) || scalar.number() < 0) {
        mustBe(*this, "a number, 0 or more");
    }
    return scalar.number();
}

Seconds Node::duration() const {
    if (kind != Kind::Scalar) mustBe(*this, "a duration such as \"30s\"");
    return parseDuration(scalar.text(), location);
}

std::size_t Node::choice(const std::vector<std::string>& choices) const {
    const auto found = std::ranges::find(choices, lowerCase(text()), lowerCase);
    if (found == choices.end()) {
        fail(fmt::format("'{}' must be one of {}, not '{}'{}", key, join(choices, ", "), text(),
                         suggestion(text(), choices)));
    }
    return found - choices.begin();
}

Value Node::literal() const {
    if (kind == Kind::Table) mustBe(*this, "a value or a list");
    if (kind == Kind::Scalar) return scalar;
    Value::List values;
    for (const Node& item : children) values.push_back(item.literal());
    return {std::move(values)};
}

Expression Node::expression() const {
    if (kind == Kind::Table) mustBe(*this, "a number or an expression in quotes");
    if (kind == Kind::Scalar) return Expression(isText() ? text() : scalar.literal(), location);
    std::vector<std::string> parts;
    parts.reserve(children.size());
    for (const Node& item : children) parts.push_back(item.expression().text());
    return Expression(fmt::format("[{}]", join(parts, ", ")), location);
}

Expression Node::expression(std::span<const std::string> known) const {
    Expression parsed = expression();
    parsed.requireNames(known);
    return parsed;
}

std::span<const Node> Node::items() const {
    return kind == Kind::List ? std::span(children) : std::span(this, 1);
}

std::span<const Node> Node::members() const {
    if (kind != Kind::Table) mustBe(*this, "a table");
    return children;
}

const Node* Node::find(std::string_view name) const {
    const auto all = members();
    const auto found = std::ranges::find(all, name, &Node::key);
    return found != all.end() ? &*found : nullptr;
}

const Node& Node::at(std::string_view name) const {
    const Node* found = find(name);
    if (found == nullptr) {
        fail(fmt::format("'{}' is missing{}", name, key.empty() ? "" : " in '" + key + "'"));
    }
    return *found;
}

std::span<const Node> Node::itemsOf(std::string_view name) const {
    const Node* found = find(name);
    return found != nullptr ? found->items() : std::span<const Node>();
}

std::span<const Node> Node::membersOf(std::string_view name) const {
    const Node* found = find(name);
    return found != nullptr ? found->members() : std::span<const Node>();
}

void Node::allowKeys(std::string_view what, const std::vector<std::string>& keys) const {
    for (const Node& member : members()) {
        if (std::ranges::find(keys, member.key) != keys.end()) continue;
        const std::string hint = suggestion(member.key, keys);
        member.fail(fmt::format("unknown key '{}' in {}{}", member.key, what,
                                hint.empty() ? "; its keys are " + join(keys, ", ") : hint));
    }
}

}  // namespace hone
