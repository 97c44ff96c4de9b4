#include "core/authoring/notation.h"

#include <fmt/core.h>

#include "core/authoring/toml_spelling.h"
#include "core/project/names.h"

namespace hone {
namespace {

std::string onOneLine(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(trimmed(text), '\n')) {
        lines.emplace_back(trimmed(line));
    }
    return join(lines, " ");
}

std::string asExpression(const Node& node) {
    return node.isText() ? onOneLine(node.text()) : tomlValue(node);
}

/// An axis of `grid_divisors` may be a list of factors.
std::string asProduct(const Node& axis) {
    if (axis.kind != Node::Kind::List) return asExpression(axis);
    std::vector<std::string> factors;
    for (const Node& factor : axis.children) {
        const std::string text = asExpression(factor);
        factors.push_back(isIdentifier(text) ? text : fmt::format("int({})", text));
    }
    return factors.empty() ? "1" : join(factors, " * ");
}

std::vector<std::string> splitAtOuterCommas(std::string_view text) {
    std::vector<std::string> parts(1);
    int depth = 0;
    bool quoted = false;
    for (const char letter : text) {
        if (letter == '"') quoted = !quoted;
        if (letter == '(' || letter == '[') ++depth;
        if (letter == ')' || letter == ']') --depth;
        if (letter == ',' && depth == 0 && !quoted) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    std::erase_if(parts, [](const std::string& part) { return trimmed(part).empty(); });
    return parts;
}

}  // namespace

std::string toField(const Node& node, Notation notation) {
    if (notation == Notation::Literal) return tomlValue(node);
    if (notation == Notation::Words) {
        std::vector<std::string> words;
        for (const Node& item : node.items()) {
            const std::string word = asExpression(item);
            words.push_back(word.find(',') == std::string::npos ? word : tomlValue(item));
        }
        return join(words, ", ");
    }
    const bool severalValues = notation == Notation::Values && node.kind == Node::Kind::List;
    if (!severalValues && notation != Notation::List) return asExpression(node);
    std::vector<std::string> parts;
    for (const Node& item : node.items()) {
        parts.push_back(severalValues ? tomlValue(item) : asProduct(item));
    }
    return join(parts, ", ");
}

std::string fromField(std::string_view typed, Notation notation) {
    std::string text(trimmed(typed));
    const std::optional<Node> value = parseTomlValue(text);
    switch (notation) {
    case Notation::Expression:
        return value && value->kind != Node::Kind::Scalar ? text : tomlExpression(text);
    case Notation::Literal:
        return value ? text : tomlString(text);
    case Notation::Values:
        if (value && value->kind == Node::Kind::List) return text;
        if (parseTomlValue(tomlList({text}))) return tomlList({text});
        return tomlString(splitAtOuterCommas(text).size() > 1 ? tomlList({text}) : text);
    case Notation::Words: {
        std::vector<std::string> words = splitAtOuterCommas(text);
        for (std::string& word : words) {
            const std::optional<Node> quoted = parseTomlValue(trimmed(word));
            word = tomlString(quoted && quoted->isText() ? quoted->text() : trimmed(word));
        }
        return tomlList(words);
    }
    case Notation::List: {
        std::vector<std::string> items = splitAtOuterCommas(text);
        for (std::string& item : items) item = tomlExpression(trimmed(item));
        return tomlList(items);
    }
    default:
        return tomlString(text);
    }
}

}  // namespace hone
