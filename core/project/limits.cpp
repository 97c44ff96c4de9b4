#include "core/project/limits.h"

#include <fmt/core.h>

namespace hone::limits {
namespace {

std::size_t keysAndTablesIn(const Node& node) {
    std::size_t count = node.kind == Node::Kind::Table ? 1 + node.children.size() : 0;
    for (const Node& child : node.children) count += keysAndTablesIn(child);
    return count;
}

}  // namespace

void requireKeyAndDepth(const Node& node, std::size_t depth) {
    if (node.key.size() > keyBytes)
        node.fail(fmt::format("a key cannot be longer than {} bytes", keyBytes));
    if (depth > documentDepth)
        node.fail(
            fmt::format("lists and tables cannot be nested more than {} deep", documentDepth));
}

void requireFewKeys(const Node& root) {
    if (keysAndTablesIn(root) > keysAndTables) throw tooManyKeys({root.location.file});
}

InputError tooManyKeys(const Location& file) {
    return {file, fmt::format("the file has more than {} keys and tables", keysAndTables)};
}

}  // namespace hone::limits
