#include "core/authoring/project_text.h"

#include <fmt/core.h>

#include "core/authoring/toml_spelling.h"
#include "core/project/formats.h"
#include "core/project/names.h"
#include "core/project/source_lines.h"

namespace hone {
namespace {

bool isKeyed(Collection collection) {
    return collection <= Collection::Metrics;
}

/// Leaves text in quotes, and what follows a dot, as it is.
std::string withNameReplaced(std::string_view expression, std::string_view from,
                             std::string_view to) {
    std::string changed;
    while (!expression.empty()) {
        std::size_t length = std::max<std::size_t>(leadingWord(expression).size(), 1);
        if (expression[0] == '\'' || expression[0] == '"') {
            length = std::min(expression.find(expression[0], 1), expression.size() - 1) + 1;
        }
        const std::string_view word = expression.substr(0, length);
        changed += word == from && !changed.ends_with('.') ? to : word;
        expression.remove_prefix(length);
    }
    return changed;
}

}  // namespace

ProjectText::ProjectText(std::string text, const std::string& kernel) : m_toml(std::move(text)) {
    const Names names = tomlKernelNames(*m_toml.find({}));
    m_kernel = {"kernel", contains(names, kernel) ? kernel : names.front()};
}

KeyPath ProjectText::pathOf(Collection collection) const {
    static constexpr std::array keys{"constants", "parameters", "metrics", "constraints",
                                     "limits",    "arguments",  "symbols"};
    return (collection == Collection::Constants ? KeyPath() : m_kernel) /
           keys.at(static_cast<std::size_t>(collection));
}

std::vector<KeyPath> ProjectText::entries(Collection collection) const {
    const KeyPath path = pathOf(collection);
    const Node* node = m_toml.find(path);
    std::vector<KeyPath> found;
    if (node == nullptr || (isKeyed(collection) && node->kind != Node::Kind::Table)) return found;
    for (const Node& entry : isKeyed(collection) ? node->members() : node->items()) {
        found.push_back(isKeyed(collection) ? path / entry.key : path / found.size());
    }
    return found;
}

const char* ProjectText::impliedKey(const KeyPath& entry) const {
    if (entry.empty()) return nullptr;
    if (parentOf(entry) == pathOf(Collection::Parameters)) return "values";
    return parentOf(entry) == pathOf(Collection::Metrics) ? "formula" : nullptr;
}

KeyPath ProjectText::resolve(const KeyPath& path) const {
    KeyPath spelt;
    for (const PathStep& step : path) {
        const Node* node = m_toml.find(spelt);
        const char* implied = impliedKey(spelt);
        const bool leftOut =
            node != nullptr &&
            (step.isIndex ? node->kind != Node::Kind::List && step.index == 0
                          : node->kind != Node::Kind::Table && implied && step.key == implied);
        if (!leftOut) spelt.push_back(step);
    }
    return spelt;
}

std::string ProjectText::read(const KeyPath& path, Notation notation) const {
    if (notation == Notation::Name) return path.back().key;
    if (notation == Notation::Role) {
        if (m_toml.find(resolve(path / "value")) != nullptr) return "scalar";
        return read(path / "local", Notation::Literal) == "true" ? "local" : "buffer";
    }
    const KeyPath spelt = resolve(path);
    const Node* node = m_toml.find(spelt);
    if (node == nullptr) return {};
    const bool isNumber = node->kind == Node::Kind::Scalar && !node->isText();
    return isNumber ? m_toml.spelling(spelt) : toField(*node, notation);
}

void ProjectText::write(const KeyPath& path, Notation notation, std::string_view typed) {
    if (notation == Notation::Name) {
        rename(path, std::string(trimmed(typed)));
    } else if (notation == Notation::Role) {
        setRole(resolve(path), typed);
    } else {
        set(path, fromField(typed, notation));
    }
}

void ProjectText::set(const KeyPath& path, const std::string& value) {
    const KeyPath spelt = resolve(path);
    const KeyPath entry = parentOf(spelt);
    const Node* parent = m_toml.find(entry);
    if (impliedKey(entry) != nullptr && parent != nullptr && parent->kind != Node::Kind::Table) {
        m_toml.set(entry, tomlTable({{impliedKey(entry), m_toml.spelling(entry)}}));
    }
    m_toml.set(spelt, value);
}

void ProjectText::clear(const KeyPath& path) {
    const KeyPath spelt = resolve(path);
    if (m_toml.find(spelt) == nullptr) return;
    m_toml.remove(spelt);
    const KeyPath table = parentOf(spelt);
    const Node* left = m_toml.find(table);
    if (left == nullptr || table == m_kernel || table.empty() || table.back().isIndex) return;
    if (const char* implied = impliedKey(table)) {
        // A table in several pieces would lose its place among the others.
        const std::string spelling = m_toml.spelling(table);
        if (left->children.size() == 1 && left->children[0].key == implied &&
            text().find(spelling) != std::string::npos) {
            m_toml.set(table, m_toml.spelling(table / implied));
        }
    } else if (left->children.empty()) {
        clear(table);
    }
}

std::string ProjectText::unusedName(const std::string& stem) const {
    for (int number = 1;; ++number) {
        std::string name = fmt::format("{}_{}", stem, number);
        if (text().find(name) == std::string::npos) return name;
    }
}

void ProjectText::add(Collection collection) {
    const KeyPath path = pathOf(collection);
    if (isKeyed(collection)) m_toml.addSection(path);
    const auto filled = [&](const std::string& stem) {
        return tomlTable({{"name", tomlString(unusedName(stem))},
                          {"type", tomlString("float32")},
                          {"size", "1024"},
                          {"fill", tomlString("random")}});
    };
    switch (collection) {
    case Collection::Constants:
        return m_toml.set(path / unusedName("constant"), "1");
    case Collection::Parameters:
        return m_toml.set(path / unusedName("parameter"), "[1]");
    case Collection::Metrics:
        return m_toml.set(path / unusedName("metric"), tomlString("time_ms"));
    case Collection::Constraints:
    case Collection::Limits:
        return m_toml.append(path, tomlString("True"));
    case Collection::Arguments:
        return m_toml.append(path, filled("argument"));
    case Collection::Symbols:
        return m_toml.append(path, filled("symbol"));
    }
}

std::vector<KeyPath> ProjectText::settingsOf(const KeyPath& entry) const {
    if (parentOf(entry) != pathOf(Collection::Parameters)) return {};
    return {m_kernel / "default" / entry.back(),
            m_kernel / "reference" / "parameters" / entry.back()};
}

void ProjectText::remove(const KeyPath& entry) {
    for (const KeyPath& setting : settingsOf(entry)) clear(setting);
    clear(entry);
}

void ProjectText::moveUp(const KeyPath& entry) {
    m_toml.swapWithPrevious(entry);
}

void ProjectText::rename(const KeyPath& entry, const std::string& name) {
    if (!isIdentifier(name)) {
        throw InputError(
            fmt::format("'{}' is not a name: use letters, digits and underscores", name));
    }
    for (const Collection keyed :
         {Collection::Constants, Collection::Parameters, Collection::Metrics}) {
        if (name != entry.back().key && m_toml.find(pathOf(keyed) / name) != nullptr) {
            throw InputError(fmt::format("the name '{}' is taken", name));
        }
    }
    m_toml.rename(entry, name);
    for (const KeyPath& setting : settingsOf(entry)) m_toml.rename(setting, name);
    renameInExpressions(isWithin(entry, m_kernel) ? m_kernel : KeyPath(), entry.back().key, name);
}

void ProjectText::renameInExpressions(const KeyPath& path, const std::string& from,
                                      const std::string& to) {
    static const Names plainText{"name",    "type",   "access",   "symbol", "file",
                                 "source",  "unit",   "label",    "better", "cache",
                                 "include", "search", "language", "default"};
    const Node node = *m_toml.find(path);
    if (node.isText()) {
        const std::string changed = withNameReplaced(node.text(), from, to);
        if (changed != node.text() && !node.text().ends_with(".npy")) {
            m_toml.set(path, tomlString(changed));
        }
        return;
    }
    for (std::size_t index = 0; const Node& child : node.children) {
        const KeyPath inner = node.kind == Node::Kind::List ? path / index++ : path / child.key;
        // A parameter's values are an expression only where they are no list.
        const bool areValues = child.key == "values" || node.key == "parameters";
        const bool isPlain =
            areValues ? child.kind == Node::Kind::List : contains(plainText, child.key);
        if (!isPlain) renameInExpressions(inner, from, to);
    }
}

void ProjectText::setRole(const KeyPath& argument, std::string_view role) {
    if (role == read(argument, Notation::Role)) return;
    const Node table = *m_toml.find(argument);
    for (const Node& member : table.members()) {
        const bool stays = member.key == "name" || member.key == "type" ||
                           (member.key == "size" && role != "scalar");
        if (!stays) m_toml.remove(argument / member.key);
    }
    if (role == "scalar") return m_toml.set(argument / "value", "1");
    if (table.find("size") == nullptr) m_toml.set(argument / "size", "1024");
    if (role == "local") m_toml.set(argument / "local", "true");
}

}  // namespace hone
