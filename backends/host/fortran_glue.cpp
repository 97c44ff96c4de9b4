#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "backends/host/glue.h"

namespace hone::host {
namespace {

/// What the dump says of one name, by heading: "type spec", "attributes" and so on.
using Facts = std::map<std::string, std::string, std::less<>>;

/// A module or a procedure.
struct Scope {
    std::string name;
    std::size_t indent = 0;
    /// The position of the scope that contains it.
    std::optional<std::size_t> parent;
    std::map<std::string, Facts> symbols;
};

std::string quotedAfter(std::string_view line, std::string_view heading) {
    const std::size_t at = line.find(heading);
    if (at == std::string_view::npos) return "";
    line.remove_prefix(line.find('\'', at) + 1);
    return std::string(line.substr(0, line.find('\'')));
}

std::vector<Scope> readScopes(std::string_view dump) {
    constexpr std::string_view opening = "procedure name = ";
    std::vector<Scope> scopes;
    Facts* symbol = nullptr;
    for (const std::string_view line : split(dump, '\n')) {
        const std::string_view text = trimmed(line);
        if (text.starts_with(opening)) {
            Scope scope{std::string(text.substr(opening.size())), line.find(opening)};
            for (std::size_t at = 0; at < scopes.size(); ++at) {
                if (scopes[at].indent < scope.indent) scope.parent = at;
            }
            scopes.push_back(std::move(scope));
            symbol = nullptr;
        } else if (text.starts_with("symtree:") && !scopes.empty()) {
            // The names of a BLOCK follow those of its procedure, which they must not replace.
            const auto [place, added] =
                scopes.back().symbols.try_emplace(quotedAfter(text, "symtree:"));
            symbol = added ? &place->second : nullptr;
            if (added) (*symbol)["label"] = quotedAfter(text, "binding_label:");
        } else if (const std::size_t colon = text.find(':');
                   symbol != nullptr && colon != std::string_view::npos) {
            symbol->emplace(trimmed(text.substr(0, colon)), trimmed(text.substr(colon + 1)));
        }
    }
    return scopes;
}

/// The words under a heading, without brackets.
std::vector<std::string> wordsUnder(const Facts& facts, std::string_view heading) {
    const auto found = facts.find(heading);
    std::string text = found != facts.end() ? found->second : "";
    std::ranges::replace_if(
        text, [](char letter) { return letter == '(' || letter == ')'; }, ' ');
    std::vector<std::string> words;
    for (const std::string_view word : split(text, ' ')) {
        if (!word.empty()) words.emplace_back(word);
    }
    return words;
}

bool says(const Facts& facts, std::string_view heading, std::string_view word) {
    return std::ranges::count(wordsUnder(facts, heading), word) > 0;
}

struct FortranType {
    /// As Hone and C spell it; each is empty where it has no such type.
    std::string name;
    std::string inC;
    std::size_t bytes = 0;
};

FortranType fortranTypeOf(const Facts& facts) {
    const std::vector<std::string> words = wordsUnder(facts, "type spec");
    if (words.size() < 2) return {};
    const std::string& family = words[0];
    std::size_t kind = 0;
    std::from_chars(words[1].data(), words[1].data() + words[1].size(), kind);
    const std::string real = kind == 4 ? "float" : "double";
    if (kind == 0 || kind > 8) return {.bytes = kind};
    if (family == "REAL") return {fmt::format("float{}", 8 * kind), real, kind};
    if (family == "COMPLEX")
        return {fmt::format("float{}x2", 8 * kind), real + " _Complex", 2 * kind};
    if (family != "INTEGER" && family != "LOGICAL") return {};
    return {fmt::format("int{}", 8 * kind), fmt::format("__INT{}_TYPE__", 8 * kind), kind};
}

/// Why C cannot pass this dummy argument; empty if it can.
std::string_view obstacle(const Facts& dummy) {
    const auto is = [&](std::string_view attribute) {
        return says(dummy, "attributes", attribute);
    };
    if (is("ALLOCATABLE") || is("POINTER") || is("CODIMENSION") ||
        says(dummy, "Array spec", "AS_ASSUMED_SHAPE") ||
        says(dummy, "Array spec", "AS_ASSUMED_RANK")) {
        return "is assumed-shape, allocatable or a pointer; give it an explicit shape, such as "
               "a(n)";
    }
    if (is("PROCEDURE")) return "is a procedure, which a project cannot pass";
    if (says(dummy, "type spec", "CHARACTER") || says(dummy, "type spec", "CLASS"))
        return "is of type character or polymorphic, which a project cannot pass";
    if (is("VALUE") && !says(dummy, "type spec", "c_ptr") &&
        (is("OPTIONAL") || fortranTypeOf(dummy).inC.empty())) {
        return "cannot be passed by value; remove its 'value' attribute";
    }
    return "";
}

struct Procedure {
    const Scope* scope = nullptr;
    const Facts* facts = nullptr;
    std::string linkName;
};

/// `entry` is a name in any letter case, a binding label, or "module::name".
Procedure findProcedure(const std::vector<Scope>& scopes, const std::string& entry,
                        std::string_view suffix) {
    const std::string wanted = lowerCase(entry);
    std::vector<Procedure> found;
    for (const Scope& scope : scopes) {
        const Scope& home = scope.parent ? scopes[*scope.parent] : scope;
        const auto symbol = home.symbols.find(scope.name);
        if (symbol == home.symbols.end()) continue;
        const Facts& facts = symbol->second;
        if (!says(facts, "attributes", "PROCEDURE") || says(facts, "attributes", "INTERNAL-PROC"))
            continue;
        const std::string& label = facts.at("label");
        if (wanted != scope.name && wanted != home.name + "::" + scope.name && entry != label)
            continue;
        found.push_back({&scope, &facts,
                         !label.empty() ? label
                         : scope.parent ? fmt::format("__{}_MOD_{}", home.name, scope.name)
                                        : scope.name + std::string(suffix)});
    }
    if (found.empty())
        throw Error(fmt::format("this configuration defines no procedure named '{}'", entry));
    if (found.size() > 1)
        throw Error(fmt::format("several procedures are named '{0}'; write MODULE::{0}", entry));
    return found.front();
}

/// In C. Any result that is no time is dropped.
std::string resultTypeOf(const Procedure& procedure) {
    if (!says(*procedure.facts, "attributes", "FUNCTION")) return "void";
    const std::vector<std::string> named = wordsUnder(*procedure.facts, "result");
    const auto own = procedure.scope->symbols.find(named.empty() ? "" : named.front());
    const bool isApart = own != procedure.scope->symbols.end() && own->second.contains("type spec");
    const Facts& result = isApart ? own->second : *procedure.facts;
    std::string type = fortranTypeOf(result).inC;
    if (type.empty() || says(result, "attributes", "DIMENSION") ||
        says(result, "attributes", "POINTER") || says(result, "attributes", "ALLOCATABLE")) {
        throw Error(fmt::format("'{}' must be a subroutine, or return one plain number",
                                procedure.scope->name));
    }
    return type;
}

}  // namespace

FortranGlue fortranGlue(std::span<const Entry> entries, std::string_view dump,
                        std::string_view suffix) {
    const std::vector<Scope> scopes = readScopes(dump);
    FortranGlue glue;
    for (const Entry& entry : entries) {
        const std::size_t at = glue.parameters.size();
        const Procedure procedure = findProcedure(scopes, entry.name, suffix);
        std::vector<FormalParameter>& parameters = glue.parameters.emplace_back();
        std::vector<std::string> types;
        std::vector<std::string> values;
        for (const std::string& name : wordsUnder(*procedure.facts, "Formal arglist")) {
            const auto found = procedure.scope->symbols.find(name);
            if (found == procedure.scope->symbols.end())
                throw Error(fmt::format("'{}' has an alternate return", entry.name));
            const Facts& dummy = found->second;
            if (const std::string_view reason = obstacle(dummy); !reason.empty())
                throw Error(fmt::format("argument '{}' of {} {}", name, entry.name, reason));
            const FortranType type = fortranTypeOf(dummy);
            const Passing passing = says(dummy, "attributes", "DIMENSION") ? Passing::Address
                                    : !says(dummy, "attributes", "VALUE")  ? Passing::Reference
                                    : type.inC.empty()                     ? Passing::Address
                                                                           : Passing::Value;
            const bool byValue = passing == Passing::Value;
            types.push_back(byValue ? type.inC : "void*");
            values.push_back(fmt::format("{}hone_arguments[{}]",
                                         byValue ? "*(" + type.inC + "*)" : "", values.size()));
            parameters.push_back({type.name, passing, type.bytes});
        }
        const std::string result = resultTypeOf(procedure);
        const bool isTime = result == "float" || result == "double";
        glue.source += fmt::format(
            "{0} hone_entry_{1}({2}) __asm__(\"{3}\");\n"
            "{4} {{ {5}hone_entry_{1}({6}); return {7:d}; }}\n",
            result, at, join(types, ", "), procedure.linkName, trampolineHead(at),
            isTime ? "*hone_returned = " : "", join(values, ", "), isTime);
    }
    return glue;
}

}  // namespace hone::host
