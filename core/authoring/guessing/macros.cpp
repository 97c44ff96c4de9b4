#include "core/authoring/guessing/macros.h"

#include <algorithm>

#include "core/authoring/guessing/name_hints.h"
#include "core/base/text.h"
#include "core/project/names.h"

namespace hone::guessing {
namespace {

bool belongsToCompiler(const std::string& name) {
    for (const char* prefix :
         {"_", "CL_", "CLK_", "cl_", "M_PI", "M_E", "M_L", "M_SQRT", "M_1_", "M_2_", "FLT_", "DBL_",
          "HALF_", "CUDA", "cuda", "HIP_", "hip", "memory_", "EXIT_"}) {
        if (name.starts_with(prefix)) return true;
    }
    const std::string stem = lowerCase(name.substr(0, name.rfind('_')));
    if ((name.ends_with("_MAX") || name.ends_with("_MIN")) && isBuiltinType(stem)) return true;
    return isBuiltinType(name) || isQualifier(name) ||
           isAmong(name,
                   "true false NULL nullptr INFINITY NAN MAXFLOAT HUGE_VAL HUGE_VALF CHAR_BIT "
                   "RAND_MAX warpSize threadIdx blockIdx blockDim gridDim this break continue "
                   "return default else do try template noexcept override defined and or not "
                   "stderr stdout case static_cast reinterpret_cast const_cast dynamic_cast "
                   "operator sizeof nodiscard maybe_unused fallthrough likely unlikely "
                   "unroll kernel_tuner grid_size_x grid_size_y grid_size_z");
}

/// The name that an #ifndef, or an #if !defined, asks about.
std::string guardOf(const Tokens& line) {
    if (directiveOf(line) == "ifndef") return tokenAt(line, 2);
    if (tokenAt(line, 2) != "!" || tokenAt(line, 3) != "defined") return {};
    return tokenAt(line, tokenAt(line, 4) == "(" ? 5 : 4);
}

class MacroSurvey {
public:
    explicit MacroSurvey(const std::vector<Tokens>& lines) {
        Tokens code;
        for (const Tokens& line : lines) {
            if (line[0] != "#") {
                code.insert(code.end(), line.begin(), line.end());
            } else {
                readDirective(line);
            }
        }
        readCode(code);
    }

    std::vector<Macro> result() {
        std::erase_if(m_macros, [&](const Macro& macro) {
            if (macro.origin == Macro::Origin::Guarded) return false;
            if (macro.origin == Macro::Origin::Fixed) return m_definitions[macro.name] > 1;
            // A parameter cannot be undefined, so it is no use where #ifdef is the test.
            return m_definitions[macro.name] > 0 || m_declared.contains(macro.name) ||
                   contains(m_tested, macro.name) || belongsToCompiler(macro.name);
        });
        for (const std::string& name : m_tested) {
            if (m_definitions[name] == 0 && !belongsToCompiler(name))
                m_macros.push_back({name, Macro::Origin::Tested});
        }
        return std::move(m_macros);
    }

private:
    Macro& macro(const std::string& name) {
        const auto found = std::ranges::find(m_macros, name, &Macro::name);
        return found != m_macros.end() ? *found : m_macros.emplace_back(Macro{name});
    }

    void noteTested(const std::string& name) {
        if (!contains(m_tested, name)) m_tested.push_back(name);
    }

    void readDirective(const Tokens& line) {
        const std::string_view directive = directiveOf(line);
        if (directive.starts_with("if")) m_guards.push_back(guardOf(line));
        if (directive == "endif" && !m_guards.empty()) m_guards.pop_back();
        if (directive == "ifdef" || directive == "ifndef") noteTested(tokenAt(line, 2));
        if (directive == "if" || directive == "elif") readCondition(line);
        if (directive == "define" && line.size() > 2) readDefinition(line);
        if (directive == "pragma" && tokenAt(line, 2) == "unroll") {
            for (const std::string& token : TokenSpan(line).subspan(3)) {
                if (isNameToken(token)) macro(token).inPragma = macro(token).inCode = true;
            }
        }
    }

    void readDefinition(const Tokens& line) {
        const std::string& name = line[2];
        ++m_definitions[name];
        const TokenSpan body = TokenSpan(line).subspan(3);
        if (!body.empty() && body[0].empty()) {
            const TokenSpan parameters = bracketed(body, 1);
            Tokens rest;
            for (std::size_t at = parameters.size() + 3; at < body.size(); ++at) {
                rest.push_back(std::ranges::count(parameters, body[at]) > 0 ? "0" : body[at]);
            }
            readCode(rest);
            return;
        }
        if (const auto value = constantValue(body)) {
            Macro& defined = macro(name);
            if (defined.origin == Macro::Origin::Guarded) return;
            const bool guarded = std::ranges::count(m_guards, name) > 0 ||
                                 std::ranges::count(m_guards, "kernel_tuner") > 0;
            defined.origin = guarded ? Macro::Origin::Guarded : Macro::Origin::Fixed;
            defined.value = *value;
            return;
        }
        if (body.size() == 1) m_aliases[name] = body[0];
        readCode(body);
    }

    void readCondition(const Tokens& line) {
        for (std::size_t at = 2; at < line.size(); ++at) {
            if (!isNameToken(line[at]) || tokenAt(line, at + 1) == "(") continue;
            if (line[at - 1] == "defined" || line[at - 2] == "defined") {
                noteTested(line[at]);
                continue;
            }
            const auto alias = m_aliases.find(line[at]);
            const bool aliased = alias != m_aliases.end() && isNameToken(alias->second);
            Macro& used = macro(aliased ? alias->second : line[at]);
            used.inCondition = true;
            const auto value = literalValue(tokenAt(line, at + 2));
            if (!value || !isAmong(line[at - 1], "if elif ( && || and or")) continue;
            if (isAmong(line[at + 1], "== !=")) used.compared.insert(*value);
            if (line[at + 1] == ">") used.thresholds.insert({*value, *value + 1});
        }
    }

    /// A name that is only ever used as a plain value, and never declared, must be a macro.
    void readCode(TokenSpan code) {
        for (std::size_t at = 0; at < code.size(); ++at) {
            const std::string& before = tokenAt(code, at - 1);
            const std::string& earlier = tokenAt(code, at - 2);
            const std::string& after = tokenAt(code, at + 1);
            if (code[at] == "enum") declareAllIn(code, at);
            if (isBuiltinType(code[at]) && isAmong(before, "; { }")) declareList(code.subspan(at));
            if (code[at] == "namespace" && tokenAt(code, at + 2) == "=")
                m_declared.insert(tokenAt(code, at + 3));
            if (const auto end =
                    isAmong(before, "; { }") ? endOfCompoundType(code, at) : std::nullopt)
                m_declared.insert(code[*end + (isNameToken(code[*end]) ? 0 : 1)]);
            if (!isNameToken(code[at]) || before == "." || (before == ">" && earlier == "-") ||
                (before == ":" && earlier == ":") || before == "##" || after == "##") {
                continue;
            }
            const bool followsType =
                (isNameToken(before) && !isAmong(before, "return else case")) ||
                (isAmong(before, "* &") &&
                 (isBuiltinType(earlier) || isQualifier(earlier) || earlier == "*")) ||
                (isAmong(before, "} ,") && after == ";");
            const bool isNoNumber =
                isAmong(after, "= [ . ( {") || isNameToken(after) ||
                (isAmong(after, "+ - :") && tokenAt(code, at + 2) == after) ||
                (isAmong(after, "+ - * / | &") && tokenAt(code, at + 2) == "=") ||
                (after == "-" && tokenAt(code, at + 2) == ">") ||
                (after == ":" && isAmong(before, "; { }")) ||
                (before == "&" && isAmong(earlier, "( , ="));
            if (followsType || isNoNumber) m_declared.insert(code[at]);
            if (!m_declared.contains(code[at]) || m_definitions.contains(code[at])) {
                macro(code[at]).inCode = true;
            }
        }
    }

    /// The names after the commas of "int i, j, k;".
    void declareList(TokenSpan code) {
        for (std::size_t at = 0; at < code.size() && !isAmong(code[at], "; {"); ++at) {
            if (isAmong(code[at], "( ["))
                at = closerOf(code, at);
            else if (code[at] == ",")
                m_declared.insert(tokenAt(code, at + 1));
        }
    }

    void declareAllIn(TokenSpan code, std::size_t at) {
        while (at < code.size() && !isAmong(code[at], "{ ;")) ++at;
        for (const Tokens& member : splitTokens(bracketed(code, at), ",")) {
            m_declared.insert(tokenAt(member, 0));
        }
    }

    std::vector<Macro> m_macros;
    std::map<std::string, int> m_definitions;
    std::map<std::string, std::string> m_aliases;
    std::set<std::string> m_declared;
    /// In order of appearance.
    std::vector<std::string> m_tested;
    /// For each open #if, the name whose absence it asks about, if any.
    std::vector<std::string> m_guards;
};

}  // namespace

std::vector<Macro> surveyMacros(const std::vector<Tokens>& lines) {
    return MacroSurvey(lines).result();
}

}  // namespace hone::guessing
