#include "core/authoring/toml_spelling.h"

#include <fmt/core.h>

#include "core/authoring/toml_layout.h"

namespace hone {

std::string tomlString(std::string_view text) {
    std::string quoted = "\"";
    for (const unsigned char letter : text) {
        if (letter < ' ' || letter == 0x7f) {
            quoted += letter == '\n' ? "\\n" : fmt::format("\\u{:04X}", letter);
            continue;
        }
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += static_cast<char>(letter);
    }
    return quoted + '"';
}

std::string tomlKey(std::string_view key) {
    const bool bare = !key.empty() && std::ranges::all_of(key, [](unsigned char letter) {
        return letter < 0x80 && (std::isalnum(letter) != 0 || letter == '_' || letter == '-');
    });
    return bare ? std::string(key) : tomlString(key);
}

std::string tomlList(const std::vector<std::string>& values) {
    return fmt::format("[{}]", join(values, ", "));
}

std::string tomlTable(const TomlMembers& members) {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : members) pairs.push_back(tomlKey(key) + " = " + value);
    return pairs.empty() ? "{}" : fmt::format("{{ {} }}", join(pairs, ", "));
}

std::string tomlValue(const Node& node) {
    if (node.kind == Node::Kind::Scalar) {
        return node.isText() ? tomlString(node.text()) : lowerCase(node.scalar.literal());
    }
    TomlMembers members;
    std::vector<std::string> items;
    for (const Node& child : node.children) {
        members.emplace_back(child.key, items.emplace_back(tomlValue(child)));
    }
    return node.kind == Node::Kind::List ? tomlList(items) : tomlTable(members);
}

std::string tomlExpression(std::string_view expression) {
    const std::optional<Node> value = parseTomlValue(expression);
    const bool number = value && value->kind == Node::Kind::Scalar && !value->isText();
    return number ? std::string(expression) : tomlString(expression);
}

std::optional<Node> parseTomlValue(std::string_view text) {
    const std::string document = fmt::format("value = {}", text);
    try {
        Node root = parseToml(document, "");
        if (layOutToml(document).front().value.end != document.size()) return std::nullopt;
        return std::move(root.children.front());
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace hone
