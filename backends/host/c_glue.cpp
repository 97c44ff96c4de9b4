#include <fmt/core.h>

#include <algorithm>

#include "backends/host/glue.h"
#include "core/compile/tokens.h"

namespace hone::host {
namespace {

/// A void call cannot be assigned even in a branch that is not taken, hence the inner choice.
constexpr std::string_view cMacros = R"(
#define HONE_DECAYED(type) __typeof__(((void)0, *(__typeof__(type)*)0))
#define HONE_IS_ADDRESS(type) (__builtin_classify_type(*(HONE_DECAYED(type)*)0) == 5)
#define HONE_DESCRIBE(type) \
    HONE_CODE(*(HONE_DECAYED(type)*)0), HONE_IS_ADDRESS(type), sizeof(HONE_DECAYED(type))
#define HONE_VALUE(type, at) (*(HONE_DECAYED(type)*)(HONE_IS_ADDRESS(type) \
    ? (const void*)&hone_arguments[at] : hone_arguments[at]))
#define HONE_IS_TIME(call) (__builtin_types_compatible_p(__typeof__(call), float) || \
                            __builtin_types_compatible_p(__typeof__(call), double))
#define HONE_CALL(call) (__builtin_choose_expr(HONE_IS_TIME(call), \
    *hone_returned = __builtin_choose_expr(HONE_IS_TIME(call), call, 0), (void)call), \
    HONE_IS_TIME(call))
)";

constexpr std::string_view cEntry = R"(#line 1 "entry"
{head} {{
    __typeof__({name})* volatile hone_function = {name};
    return HONE_CALL(hone_function({values}));
}}
__attribute__((__visibility__("default"))) const unsigned hone_record_{at}[] = {{{record}}};
)";

int nesting(const std::string& token) {
    if (token == "(" || token == "[" || token == "{") return 1;
    return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

/// All that is outside directives and attributes.
Tokens plainTokens(std::string_view preprocessed) {
    Tokens tokens;
    bool inAttribute = false;
    int depth = 0;
    for (Tokens& line : tokenizeLines(preprocessed)) {
        if (line.front() == "#") continue;
        for (std::string& token : line) {
            if (token == "__attribute__") {
                inAttribute = true;
            } else if (inAttribute) {
                depth += nesting(token);
                inAttribute = depth > 0;
            } else if (token != "register") {
                tokens.push_back(std::move(token));
            }
        }
    }
    return tokens;
}

/// The declarations of the parameters in the definition of `name`.
std::vector<Tokens> declarationsOf(const std::string& name, const Tokens& tokens) {
    int depth = 0;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        depth += nesting(tokens[at]);
        if (depth != 0 || tokens[at] != name || tokens[at + 1] != "(") continue;
        std::vector<Tokens> declarations(1);
        std::size_t end = at + 2;
        for (int inner = 0; end < tokens.size() && (inner += nesting(tokens[end])) >= 0; ++end) {
            if (inner == 0 && tokens[end] == ",") {
                declarations.emplace_back();
            } else {
                declarations.back().push_back(tokens[end]);
            }
        }
        if (end + 1 >= tokens.size() || tokens[end + 1] != "{") continue;
        if (declarations[0].empty() || declarations[0] == Tokens{"void"}) declarations.clear();
        return declarations;
    }
    throw Error(fmt::format("this configuration defines no function named '{}'", name));
}

bool isPassable(const Tokens& declaration) {
    return declaration.empty() || (declaration.back() != "." && declaration.back() != ")");
}

/// A type that is passed like the declared one. Arrays, whose bounds may name other parameters,
/// become pointers to their elements.
std::string typeOf(const Tokens& declaration) {
    const auto declarator = std::ranges::find_if(declaration, [](const std::string& token) {
        return token == "*" || token == "(" || token == "[";
    });
    const auto bounds = std::ranges::find(declaration, "[");
    const bool afterName = declarator == bounds;
    const std::ptrdiff_t stars = std::count(declarator, bounds, "*") +
                                 (bounds != declaration.end() && *declarator != "(" ? 1 : 0);
    const Tokens specifiers(declaration.begin(),
                            declarator - (afterName && !declaration.empty() ? 1 : 0));
    return join(specifiers, " ") + std::string(stars, '*');
}

}  // namespace

Glue cGlue(std::span<const Entry> entries, std::string_view preprocessed) {
    Glue glue{.before = "#define HONE_CODE(value) __extension__ _Generic((value), "};
    for (std::size_t at = 0; at < recordedTypes.size(); ++at) {
        glue.before += fmt::format("{0}: {1}, {0}*: {1}, const {0}*: {1}, ",
                                   at == 0 ? "_Bool" : recordedTypes.at(at), at + 1);
    }
    (glue.before += "default: 0)") += cMacros;
    const Tokens tokens = plainTokens(preprocessed);
    // C23 and the GPU languages have bool, but older C may define its own.
    const Tokens ownBool{"bool", ";"};
    if (std::search(tokens.begin(), tokens.end(), ownBool.begin(), ownBool.end()) == tokens.end())
        glue.before += "#define bool _Bool\n";
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const std::vector<Tokens> declarations = declarationsOf(entries[at].name, tokens);
        std::string record = fmt::format("{}, {}", recordStart(at), declarations.size());
        std::vector<std::string> values;
        for (const Tokens& declaration : declarations) {
            if (!isPassable(declaration)) {
                throw Error(
                    fmt::format("'{}' takes a function or '...', which a project cannot pass",
                                entries[at].name));
            }
            const std::string type = typeOf(declaration);
            record += fmt::format(", HONE_DESCRIBE({})", type);
            values.push_back(type.ends_with('*')
                                 ? fmt::format("hone_arguments[{}]", values.size())
                                 : fmt::format("HONE_VALUE({}, {})", type, values.size()));
        }
        glue.after += fmt::format(
            cEntry, fmt::arg("head", trampolineHead(at)), fmt::arg("name", entries[at].name),
            fmt::arg("at", at), fmt::arg("values", join(values, ", ")), fmt::arg("record", record));
    }
    return glue;
}

}  // namespace hone::host
