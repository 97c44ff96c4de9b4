#include "core/authoring/guessing/declarations.h"

#include <algorithm>

#include "core/authoring/guessing/name_hints.h"
#include "core/base/text.h"

namespace hone::guessing {
namespace {

constexpr int deepestType = 16;

bool mentions(TokenSpan tokens, std::string_view words) {
    return std::ranges::any_of(tokens, [&](const auto& token) { return isAmong(token, words); });
}

Variable readVariable(TokenSpan tokens) {
    Variable variable;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string& token = tokens[at];
        if (token == "=") {
            variable.initial.assign(tokens.begin() + at + 1, tokens.end());
            break;
        }
        if (token == "[") {
            const TokenSpan extent = bracketed(tokens, at);
            variable.extents.emplace_back(extent.begin(), extent.end());
        }
        if (token == "[" || token == "<") at = closerOf(tokens, at);
        variable.pointers += int{token == "*"};
        variable.isConst |= variable.pointers == 0 && isAmong(token, "const constant __constant");
        variable.isLocal |= isAmong(token, "local __local") && at + 1 < tokens.size();
        const bool isName = isNameToken(token) && isAmong(tokenAt(tokens, at + 1) + ";", "; [; =;");
        if (tokenAt(tokens, at + 1) == ":" || (isQualifier(token) && !isName)) continue;
        if (isNameToken(token) && !token.starts_with("__restrict")) variable.type.push_back(token);
    }
    if (!variable.type.empty() && !isBuiltinType(variable.type.back())) {
        variable.name = variable.type.back();
        variable.type.pop_back();
    }
    return variable;
}

/// "float a, b[4]"
std::vector<Variable> readVariables(TokenSpan statement) {
    std::vector<Variable> variables;
    for (const Tokens& part : splitTokens(statement, ",")) {
        variables.push_back(readVariable(part));
        variables.back().type = Tokens(variables.front().type);
    }
    return variables;
}

/// A type with no variable's name after it.
Variable readType(Tokens tokens) {
    tokens.emplace_back("unnamed");
    return readVariable(tokens);
}

class DeclarationReader {
public:
    explicit DeclarationReader(TokenSpan code) : m_code(code) {}

    Declarations run() {
        for (; m_at < m_code.size(); ++m_at) {
            const std::string& token = m_code[m_at];
            if (token == "template" && tokenAt(m_code, m_at + 1) == "<") {
                readTemplate();
            } else if (isAmong(token, "__attribute__ __launch_bounds__ __align__ alignas")) {
                readAttribute();
            } else if (token == "{") {
                readBraces();
            } else if (token == "}" || token == ";") {
                if (token == "}" && !m_namespaces.empty()) m_namespaces.pop_back();
                if (token == ";") readStatement();
                startAfresh();
            } else {
                m_head.push_back(token);
            }
        }
        return std::move(m_found);
    }

private:
    void startAfresh() {
        m_head.clear();
        m_function = {};
    }

    TokenSpan takeBrackets(std::size_t open) {
        m_at = closerOf(m_code, open);
        return bracketed(m_code, open);
    }

    void readTemplate() {
        for (const Tokens& part : splitTokens(takeBrackets(m_at + 1), ",")) {
            Variable& parameter = m_function.templateParameters.emplace_back(readVariable(part));
            if (isAmong(tokenAt(part, 0), "typename class")) parameter.type.clear();
        }
    }

    void readAttribute() {
        const bool bounds = m_code[m_at] == "__launch_bounds__";
        const TokenSpan inside = takeBrackets(m_at + 1);
        if (bounds && !inside.empty()) m_function.mostThreads = splitTokens(inside, ",").front();
        const std::size_t at = std::ranges::find(inside, "reqd_work_group_size") - inside.begin();
        if (at < inside.size())
            m_function.requiredBlock = splitTokens(bracketed(inside, at + 1), ",");
    }

    void readBraces() {
        if (mentions(m_head, "namespace") || (m_head.size() == 2 && m_head[0] == "extern")) {
            const auto name = std::ranges::find(m_head, "namespace");
            m_namespaces.push_back(
                name != m_head.end() ? join(TokenSpan(name + 1, m_head.end()), "") : "");
            startAfresh();
            return;
        }
        const TokenSpan inside = takeBrackets(m_at);
        const std::size_t open = std::ranges::find(m_head, "(") - m_head.begin();
        if (open < m_head.size() && open > 0 && m_head.back() != "=") {
            readFunction(open, inside);
        } else if (mentions(m_head, "struct class") && m_head.back() != "=") {
            if (isAmong(m_head.back(), "struct class"))
                m_head.push_back("$" + std::to_string(m_at));
            std::vector<Variable>& members = m_found.structs[m_head.back()];
            for (const Tokens& statement : splitTokens(inside, ";")) {
                if (mentions(statement, "( static")) continue;
                std::ranges::copy(readVariables(statement), std::back_inserter(members));
            }
        } else {
            m_head.emplace_back("{}");
        }
    }

    void readFunction(std::size_t open, TokenSpan body) {
        m_function.name = m_head[open - 1];
        for (const std::string& space : m_namespaces) {
            if (!space.empty()) m_function.qualifiedName += space + "::";
        }
        m_function.qualifiedName += m_function.name;
        m_function.isKernel =
            mentions(TokenSpan(m_head).first(open - 1), "__global__ __kernel kernel");
        m_function.isUnmarked = !m_function.isKernel && !mentions(m_head, "__device__");
        m_function.bodyStart = m_at - body.size();
        for (const Tokens& part : splitTokens(bracketed(m_head, open), ",")) {
            if (part != Tokens{"void"}) m_function.parameters.push_back(readVariable(part));
        }
        m_function.body.assign(body.begin(), body.end());
        m_found.functions.push_back(std::move(m_function));
        startAfresh();
    }

    void readStatement() {
        if (tokenAt(m_head, 0) == "typedef") {
            const Variable alias = readVariable(TokenSpan(m_head).subspan(1));
            m_found.aliases[alias.name] = alias;
        } else if (tokenAt(m_head, 0) == "using" && tokenAt(m_head, 2) == "=") {
            m_found.aliases[m_head[1]] = readType({m_head.begin() + 3, m_head.end()});
        } else if (mentions(m_head, "= __shared__")) {
            m_found.globals.insert(m_found.globals.end(), m_head.begin(), m_head.end());
            m_found.globals.emplace_back(";");
        } else if (mentions(m_head, "__constant__")) {
            std::ranges::copy(readVariables(m_head), std::back_inserter(m_found.symbols));
        }
    }

    TokenSpan m_code;
    std::size_t m_at = 0;
    /// The declaration so far, without its attributes.
    Tokens m_head;
    DeclaredFunction m_function;
    std::vector<std::string> m_namespaces;
    Declarations m_found;
};

std::optional<DataType> builtinType(Tokens words, bool isCuda) {
    if (words.size() > 1) std::erase(words, "int");
    if (words.size() > 1) std::erase(words, "signed");
    const std::string name = join(words, " ");
    try {
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        if (isCuda || digits == name.size()) return parseDataType(name);
        // In OpenCL the number always counts lanes, and three take the room of four.
        const auto lanes = static_cast<unsigned>(std::stoul(name.substr(digits)));
        return DataType{parseDataType(name.substr(0, digits)).scalar, lanes == 3 ? 4 : lanes};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<ElementType> elementAt(const Declarations& declared, const Variable& variable,
                                     bool isCuda, int depth) {
    const Tokens words = declared.resolved(variable).type;
    const auto members = declared.structs.find(join(words, " "));
    if (members == declared.structs.end()) {
        const std::optional<DataType> type = builtinType(words, isCuda);
        return type ? std::optional(ElementType{*type}) : std::nullopt;
    }
    std::optional<ScalarType> first;
    std::size_t bytes = 0;
    std::size_t alignment = 1;
    const auto align = [&](std::size_t to) { bytes = (bytes + to - 1) / to * to; };
    for (const Variable& member : members->second) {
        if (depth > deepestType || member.pointers > 0) return std::nullopt;
        const auto element = elementAt(declared, member, isCuda, depth + 1);
        if (!element) return std::nullopt;
        const std::size_t size = sizeOf(element->type.scalar) * element->type.lanes;
        std::size_t count = element->repeats;
        for (const Tokens& extent : member.extents) count *= constantValue(extent).value_or(1);
        const std::size_t own = element->type.lanes == 3 ? size / 3 : size;
        align(own);
        alignment = std::max(alignment, own);
        bytes += size * count;
        if (!first) first = element->type.scalar;
    }
    align(alignment);
    if (!first) return std::nullopt;
    return ElementType{{*first}, bytes / sizeOf(*first)};
}

}  // namespace

bool Declarations::isType(const std::string& word) const {
    return isBuiltinType(word) || aliases.contains(word) || structs.contains(word);
}

Variable Declarations::resolved(Variable variable) const {
    for (int depth = 0; depth < deepestType && variable.type.size() == 1; ++depth) {
        const auto alias = aliases.find(variable.type[0]);
        if (alias == aliases.end()) break;
        variable.type = alias->second.type;
        variable.pointers += alias->second.pointers;
        variable.isConst |= alias->second.isConst;
    }
    return variable;
}

std::optional<ElementType> Declarations::elementOf(const Variable& variable, bool isCuda) const {
    return elementAt(*this, variable, isCuda, 0);
}

Declarations readDeclarations(TokenSpan code) {
    return DeclarationReader(code).run();
}

}  // namespace hone::guessing
