#include "core/authoring/toml_text.h"

#include <catch2/catch.hpp>
#include <random>

#include "core/authoring/toml_spelling.h"

using namespace hone;

namespace {

/// Makes random documents, and spells each part in a random one of the ways that TOML allows.
class RandomToml {
public:
    explicit RandomToml(unsigned seed) : m_random(seed), m_end(seed % 2 == 0 ? "\n" : "\r\n") {}

    std::size_t below(std::size_t limit) { return m_random() % limit; }
    std::string newKey() {
        return std::array{"key", "größe ", "a.b", "\"#"}[below(4)] + std::to_string(m_keys++);
    }

    Node value(int depth) {
        const std::size_t kind = below(depth > 0 ? 5 : 2);
        if (kind == 0) return {.scalar = {static_cast<std::int64_t>(below(1000))}};
        if (kind == 1) {
            return {.scalar = {std::array{"é→𝄞", "# ], }", "two\nlines", "\\ \"", ""}[below(5)] +
                               std::string()}};
        }
        if (kind == 2) return table(depth);
        Node list{.kind = Node::Kind::List};
        for (std::size_t left = 1 + below(3); left > 0; --left) {
            list.children.push_back(kind == 3 ? table(depth) : value(depth - 1));
        }
        return list;
    }

    Node table(int depth) {
        Node made{.kind = Node::Kind::Table};
        for (std::size_t left = 1 + below(3); left > 0; --left) {
            made.children.emplace_back(value(depth - 1)).key = newKey();
        }
        return made;
    }

    std::string document(const Node& root) {
        std::string text = section(root, "", "");
        if (below(3) == 0) text.resize(text.size() - m_end.size());
        return (below(3) == 0 ? "\xEF\xBB\xBF" : "") + text;
    }

private:
    std::string lineEnd() { return (below(3) == 0 ? " # né, [x]" : "") + m_end; }

    std::string pair(const Node& member, const std::string& prefix, const std::string& between) {
        const std::string key = prefix + tomlKey(member.key);
        if (member.kind != Node::Kind::Table || below(2) == 0) return key + " = " + inlined(member);
        std::vector<std::string> pairs;
        for (const Node& inner : member.children) {
            pairs.push_back(pair(inner, key + (below(2) == 0 ? "." : " . "), between));
        }
        return join(pairs, between);
    }

    std::string inlined(const Node& node) {
        if (node.isText() && below(2) == 0) return "'''" + node.text() + "'''";
        if (node.kind == Node::Kind::Scalar) return tomlValue(node);
        std::vector<std::string> parts;
        for (const Node& child : node.children) {
            parts.push_back(node.kind == Node::Kind::List ? inlined(child) : pair(child, "", ", "));
        }
        if (node.kind == Node::Kind::Table) return "{" + join(parts, ",") + " }";
        const std::size_t style = below(4);
        if (style == 0) return tomlList(parts);
        if (style == 1) return "[ " + join(parts, lineEnd() + ", ") + m_end + "]";
        return "[" + lineEnd() + "  " + join(parts, "," + lineEnd() + "  ") +
               (style == 2 ? "," : "") + lineEnd() + "]";
    }

    std::string section(const Node& node, const std::string& name, const std::string& heading) {
        std::string pairs;
        std::string tables;
        for (const Node& member : node.children) {
            const std::string path = name + tomlKey(member.key);
            const bool allTables = std::ranges::all_of(
                member.items(), [](const Node& item) { return item.kind == Node::Kind::Table; });
            if (!allTables || below(3) == 0) {
                pairs += pair(member, "", m_end) + lineEnd();
                continue;
            }
            for (const Node& item : member.items()) {
                tables += section(item, path + ".",
                                  &item == &member ? "[" + path + "]" : "[[ " + path + " ]]");
            }
        }
        const bool implied = heading.empty() || (pairs.empty() && !heading.starts_with("[["));
        return (implied ? "" : "# kept" + m_end + heading + lineEnd()) + pairs + tables;
    }

    std::mt19937 m_random;
    std::string m_end;
    int m_keys = 0;
};

/// Without the order of keys, and without empty parts, which dotted keys cannot spell.
std::string meaningOf(const Node& node) {
    if (node.kind == Node::Kind::Scalar) return tomlValue(node);
    std::vector<std::string> parts;
    for (const Node& child : node.children) {
        const std::string inner = meaningOf(child);
        if (node.kind == Node::Kind::List) {
            parts.push_back(inner);
        } else if (!inner.empty()) {
            parts.push_back(child.key + "=" + inner);
        }
    }
    if (node.kind == Node::Kind::Table) std::ranges::sort(parts);
    return parts.empty() ? "" : "(" + join(parts, ";") + ")";
}

std::size_t countOf(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

/// Makes one random change to both the text and the tree.
void changeBoth(RandomToml& random, TomlText& text, Node& root) {
    KeyPath path;
    Node* parent = nullptr;
    Node* node = &root;
    std::size_t position = 0;
    while (!node->children.empty() && random.below(4) > 0) {
        parent = node;
        position = random.below(node->children.size());
        node = &node->children[position];
        path.push_back(parent->kind == Node::Kind::List ? PathStep(position) : PathStep(node->key));
    }
    const std::size_t action = parent != nullptr ? random.below(4) : 0;
    if (action == 1) {
        text.remove(path);
        parent->children.erase(parent->children.begin() + position);
    } else if (action == 2 && !path.back().isIndex) {
        text.rename(path, node->key = random.newKey());
    } else if (action == 2 && position > 0) {
        text.swapWithPrevious(path);
        std::swap(*node, parent->children[position - 1]);
    } else if (node->kind == Node::Kind::List) {
        text.append(path, tomlValue(node->children.emplace_back(random.table(1))));
    } else if (node->kind == Node::Kind::Table) {
        Node& added = node->children.emplace_back(random.value(1));
        text.set(path / (added.key = random.newKey()), tomlValue(added));
    } else {
        node->scalar = random.value(0).scalar;
        text.set(path, tomlValue(*node));
    }
}

}  // namespace

TEST_CASE("patched text means what the same change to the tree means") {
    for (unsigned seed = 0; seed < 3000; ++seed) {
        RandomToml random(seed);
        Node root = random.table(4);
        TomlText text(random.document(root));
        REQUIRE(meaningOf(*text.find({})) == meaningOf(root));
        for (int round = 0; round < 3; ++round) {
            std::string before = text.text();
            CAPTURE(seed, before);
            root = Node(*text.find({}));
            changeBoth(random, text, root);
            CAPTURE(text.text());
            REQUIRE(meaningOf(*text.find({})) == meaningOf(root));
            REQUIRE(countOf(text.text(), "# kept") == countOf(before, "# kept"));
            REQUIRE(tomlStart(text.text()) == tomlStart(before));
            const TextPatch patch = patchBetween(before, text.text());
            REQUIRE(before.replace(patch.offset, patch.length, patch.replacement) == text.text());
        }
    }
}

TEST_CASE("new lines follow their neighbours' style") {
    TomlText text("[a]\r\n  list = [\r\n    1  # one\r\n  ]\r\n\r\n# b\r\n[b]\r\n");
    text.append({"a", "list"}, "2");
    text.set({"a", "more", "x"}, "3");
    CHECK(text.text() ==
          "[a]\r\n  list = [\r\n    1,  # one\r\n    2\r\n  ]\r\n  more = { x = 3 }\r\n\r\n"
          "# b\r\n[b]\r\n");
}

TEST_CASE("a patch holds whole characters") {
    const TextPatch patch = patchBetween("ä = \"é\"", "ä = \"è\"");
    CHECK(patch.offset == 6);
    CHECK(patch.length == 2);
    CHECK(patch.replacement == "è");
}
