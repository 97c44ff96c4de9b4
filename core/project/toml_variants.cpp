#include <fmt/core.h>

#include <algorithm>

#include "core/project/formats.h"
#include "core/project/names.h"

namespace hone {
namespace {

/// Lays `top` over `base`. Constants and variants merge by name, and a variant's keys with its
/// namesake's. Buffers add up. Any other key replaces.
void layOver(Node& base, const Node& top, bool byName = false) {
    base.location = top.location;
    for (const Node& member : top.members()) {
        const auto old = std::ranges::find(base.children, member.key, &Node::key);
        if (old == base.children.end()) {
            base.children.push_back(member);
        } else if (old->kind == member.kind && member.kind == Node::Kind::Table &&
                   (byName || member.key == "constants" || member.key == "variants")) {
            layOver(*old, member, !byName && member.key == "variants");
        } else if (old->kind == member.kind && member.kind == Node::Kind::List &&
                   member.key == "buffers") {
            old->children.insert(old->children.end(), member.children.begin(),
                                 member.children.end());
        } else {
            *old = member;
        }
    }
}

const Node& memberNamed(const Node* table, const std::string& name, std::string_view what,
                        const Node& namedAt) {
    if (const Node* found = table != nullptr ? table->find(name) : nullptr) return *found;
    Names names;
    for (const Node& member : table != nullptr ? table->members() : std::span<const Node>())
        names.push_back(member.key);
    namedAt.fail(fmt::format("there is no {} '{}'{}", what, name, suggestion(name, names)));
}

Node withTemplate(const Node& root, const Node& table, int depth = 0) {
    constexpr int deepest = 16;
    const Node* name = table.find("template");
    if (name == nullptr) return table;
    if (depth > deepest) name->fail("these templates go round in a circle");
    Node merged = withTemplate(
        root, memberNamed(root.find("template"), name->text(), "template", *name), depth + 1);
    layOver(merged, table);
    std::erase_if(merged.children, [](const Node& member) { return member.key == "template"; });
    return merged;
}

}  // namespace

Node resolveKernelTable(const Node& root, const std::string& name) {
    if (const Node* plain = root.at("kernel").find(name)) return withTemplate(root, *plain);
    const auto [kernel, variant] = splitVariant(name);
    Node table = withTemplate(root, root.at("kernel").at(kernel));
    const Node* reference = table.find("reference");
    const Node own = withTemplate(root, memberNamed(table.find("variants"), variant, "variant",
                                                    reference != nullptr ? *reference : table));
    layOver(table, own);
    return table;
}

std::vector<std::string> tomlKernelNames(const Node& root) {
    constexpr std::uint64_t newestFormat = 1;
    // First, since a newer format may well have keys that this one lacks.
    if (const Node* format = root.find("format");
        format != nullptr && format->wholeNumber(1) > newestFormat) {
        format->fail(
            fmt::format("this project has format {}, and this Hone reads format {}; "
                        "update Hone",
                        format->wholeNumber(1), newestFormat));
    }
    root.allowKeys("a project", {"format", "constants", "template", "kernel"});
    Names names;
    for (const Node& member : root.membersOf("kernel")) {
        if (member.kind != Node::Kind::Table) {
            member.fail(
                fmt::format("'{}' belongs under a heading that names the kernel, such as "
                            "[kernel.my_kernel]",
                            member.key));
        }
        const Node table = withTemplate(root, member);
        for (const Node& variant : table.membersOf("variants"))
            names.push_back(member.key + "/" + variant.key);
        if (table.membersOf("variants").empty()) names.push_back(member.key);
    }
    if (names.empty()) root.fail("the project has no [kernel.NAME] table");
    return names;
}

}  // namespace hone
