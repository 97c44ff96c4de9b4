#include "core/expr/syntax.h"

#include <algorithm>
#include <array>
#include <set>

namespace hone::expr {
namespace {

/// Adds each use of a name that is not in `bound`.
void collectUses(const Node& node, std::vector<std::string_view>& bound,
                 std::vector<const Node*>& uses) {
    if (node.kind == Node::Kind::Name && std::ranges::find(bound, node.name) == bound.end()) {
        uses.push_back(&node);
    }
    if (node.kind != Node::Kind::Generator) {
        for (const Node::Pointer& operand : node.operands) collectUses(*operand, bound, uses);
        return;
    }
    const std::size_t outer = bound.size();
    for (std::size_t clause = 1; clause < node.operands.size(); ++clause) {
        collectUses(node[clause], bound, uses);
        if (node[clause].kind == Node::Kind::For) bound.push_back(node[clause].name);
    }
    collectUses(node[0], bound, uses);
    bound.resize(outer);
}

}  // namespace

std::string_view spelling(Operator op) {
    static constexpr std::array spellings{"+", "-", "*", "/",  "//", "%",  "**", "<<", ">>", "&",
                                          "|", "^", "<", "<=", ">",  ">=", "==", "!=", "in"};
    return spellings.at(static_cast<std::size_t>(op));
}

std::vector<std::string> freeNames(const Node& node) {
    std::vector<std::string_view> bound;
    std::vector<const Node*> uses;
    collectUses(node, bound, uses);
    std::ranges::sort(uses, {}, &Node::begin);
    std::set<std::string_view> seen;
    std::vector<std::string> names;
    for (const Node* use : uses) {
        if (seen.insert(use->name).second) names.push_back(use->name);
    }
    return names;
}

}  // namespace hone::expr
