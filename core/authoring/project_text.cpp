#include "core/authoring/project_text.h"

#include <fmt/core.h>

#include "core/authoring/toml_spelling.h"
#include "core/project/formats.h"
#include "core/project/names.h"
#include "core/project/source_lines.h"

namespace hone {
namespace {

/// The keys that make an argument something other than memory, or a step other than a launch.
constexpr std::array<std::pair<const char*, const char*>, 6> rolesByKey{
    {{"repeat", "loop"},
     {"swap", "swap"},
     {"fields", "struct"},
     {"texture", "texture"},
     {"tensor_map", "tensor map"},
     {"value", "scalar"}}};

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

/// The same between the braces of an option, or of a generator's word.
std::string withNameReplacedInBraces(std::string_view word, std::string_view from,
                                     std::string_view to) {
    std::string changed;
    for (std::size_t open = 0; (open = word.find('{')) != std::string_view::npos;) {
        const bool escaped = word.substr(open).starts_with("{{");
        const std::size_t end = escaped ? open + 2 : std::min(word.find('}', open), word.size());
        changed += word.substr(0, open);
        changed += withNameReplaced(word.substr(open, end - open), from, to);
        word.remove_prefix(end);
    }
    return changed += word;
}

/// Whether a part of a project can name no constant, parameter or metric.
bool namesNothing(const Node& part, const Node& parent) {
    static const Names plainKeys{
        "name",   "access",  "symbol",  "file",       "source",  "unit",     "label", "better",
        "cache",  "include", "search",  "language",   "default", "compiler", "group", "features",
        "timing", "memory",  "texture", "tensor_map", "filter",  "edge",     "swap",  "index"};
    static const Names keyedByUser{"constants", "defines",  "metrics",
                                   "kernel",    "template", "variants"};
    // A parameter's values are an expression only where they are no list.
    if (part.key == "values" || parent.key == "parameters") return part.kind == Node::Kind::List;
    if (contains(keyedByUser, parent.key)) return false;
    if (part.key == "template" || part.key == "reference") return part.isText();
    // A step names the arguments that it passes, and works out only scalars such as int32(n).
    if (parent.key == "arguments" && parent.kind == Node::Kind::List && part.isText())
        return isIdentifier(part.text());
    return contains(plainKeys, part.key);
}

}  // namespace

ProjectText::ProjectText(std::string text, const std::string& kernel) : m_toml(std::move(text)) {
    const Names names = tomlKernelNames(*m_toml.find({}));
    m_kernel = {"kernel", contains(names, kernel) ? kernel : names.front()};
}

bool ProjectText::standsAlone() const {
    const Node* table = m_toml.find(m_kernel);
    return table != nullptr && table->find("template") == nullptr;
}

KeyPath ProjectText::pathOf(Collection collection) const {
    static constexpr std::array keys{"constants", "parameters", "metrics", "constraints", "limits",
                                     "arguments", "buffers",    "symbols", "steps"};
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
        for (const auto& [key, role] : rolesByKey) {
            if (m_toml.find(resolve(path / key)) != nullptr) return role;
        }
        if (isWithin(path, pathOf(Collection::Steps))) return "launch";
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
    case Collection::Buffers:
        return m_toml.append(path, filled("buffer"));
    case Collection::Symbols:
        return m_toml.append(path, filled("symbol"));
    case Collection::Steps: {
        const std::string entry = read(m_kernel / "entry", Notation::Text);
        return m_toml.append(
            path, tomlTable({{"entry", tomlString(entry.empty() ? m_kernel.back().key : entry)}}));
    }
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
    const Node node = *m_toml.find(path);
    if (node.isText()) {
        const std::string changed = node.key == "options" || node.key == "generator"
                                        ? withNameReplacedInBraces(node.text(), from, to)
                                        : withNameReplaced(node.text(), from, to);
        if (changed != node.text() && !node.text().ends_with(".npy")) {
            m_toml.set(path, tomlString(changed));
        }
        return;
    }
    for (std::size_t index = 0; const Node& child : node.children) {
        const KeyPath inner = node.kind == Node::Kind::List ? path / index++ : path / child.key;
        if (!namesNothing(child, node)) renameInExpressions(inner, from, to);
        // A kernel's own constant goes on standing in for the project's.
        if (node.key == "constants" && child.key == from && from != to) m_toml.rename(inner, to);
    }
}

void ProjectText::setRole(const KeyPath& argument, std::string_view role) {
    if (role == read(argument, Notation::Role)) return;
    const Node table = *m_toml.find(argument);
    if (table.find("type") == nullptr && read(argument, Notation::Role) != "buffer")
        throw InputError("a struct or a view changes its kind only in the project's text");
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
