#include <toml++/toml.h>

#include <algorithm>

#include "core/project/limits.h"

namespace hone {
namespace {

Location locate(const std::string& file, const toml::source_region& region) {
    return {file, static_cast<int>(region.begin.line)};
}

Node convert(const toml::node& from, std::string_view key, const Location& location,
             std::size_t depth) {
    Node node{.key = std::string(key), .location = location};
    limits::requireKeyAndDepth(node, depth);
    if (const toml::table* table = from.as_table()) {
        node.kind = Node::Kind::Table;
        std::vector<const toml::key*> keys;
        for (const auto& [name, member] : *table) keys.push_back(&name);
        std::ranges::sort(keys, std::less(), [](const toml::key* name) {
            return std::pair(name->source().begin.line, name->source().begin.column);
        });
        for (const toml::key* name : keys) {
            node.children.push_back(convert(*table->get(name->str()), name->str(),
                                            locate(location.file, name->source()), depth + 1));
        }
    } else if (const toml::array* array = from.as_array()) {
        node.kind = Node::Kind::List;
        for (const toml::node& item : *array) {
            node.children.push_back(
                convert(item, key, locate(location.file, item.source()), depth + 1));
        }
    } else if (const auto* text = from.as_string()) {
        node.scalar.data = text->get();
    } else if (const auto* integer = from.as_integer()) {
        node.scalar.data = integer->get();
    } else if (const auto* real = from.as_floating_point()) {
        node.scalar.data = real->get();
    } else if (const auto* flag = from.as_boolean()) {
        node.scalar.data = flag->get();
    } else {
        node.fail("'" + node.key + "' is a date or a time of day; put it in quotes");
    }
    return node;
}

/// toml++ limits the nesting of brackets, but overflows the stack on a key such as a.a.a and so on.
/// This counts all dots of dotted keys but their last, and little else.
std::size_t innerDots(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t dot = text.find('.'); dot != text.npos; dot = text.find('.', dot + 1)) {
        const std::size_t next = text.find_first_of(".\"',=]\n", dot + 1);
        if (next != text.npos && std::string_view(".\"'").find(text[next]) != text.npos) ++count;
    }
    return count;
}

}  // namespace

Node parseToml(std::string_view text, const std::string& file) {
    if (innerDots(text) > limits::keysAndTables) throw limits::tooManyKeys({file});
    try {
        return convert(toml::parse(text), "", {file}, 0);
    } catch (const toml::parse_error& error) {
        throw InputError(locate(file, error.source()),
                         "not valid TOML: " + std::string(error.description()));
    }
}

}  // namespace hone
