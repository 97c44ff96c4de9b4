#include "core/compile/condition.h"

#include <charconv>
#include <cstdint>
#include <utility>

namespace hone {
namespace {

using Number = std::optional<std::int64_t>;

constexpr std::size_t mostTokens = 2000;
/// Operands stay within 32 bits, so that no operation can overflow.
constexpr std::int64_t largest = std::int64_t{1} << 31;

/// `visited` counts names too, since macros that expand to nothing add nothing to `out`.
bool expand(std::span<const std::string> tokens, const KnownMacros& macros, std::size_t& visited,
            Tokens& out) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (++visited > mostTokens) return false;
        if (!isNameToken(tokens[at])) {
            out.push_back(tokens[at]);
            continue;
        }
        const bool asksDefined = tokens[at] == "defined" && at + 1 < tokens.size();
        const bool bracketed = asksDefined && tokens[at + 1] == "(" && at + 3 < tokens.size();
        if (asksDefined) at += bracketed ? 2 : 1;
        const auto macro = macros.find(tokens[at]);
        if (macro == macros.end()) return false;
        if (bracketed) ++at;
        if (asksDefined || !macro->second) {
            out.emplace_back(macro->second ? "1" : "0");
        } else if (!expand(*macro->second, macros, visited, out)) {
            return false;
        }
    }
    return true;
}

int precedenceOf(const std::string& token) {
    static const std::map<std::string, int> table{
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6},
        {"!=", 6}, {"<", 7},  {">", 7},  {"<=", 7}, {">=", 7}, {"+", 9},
        {"-", 9},  {"<<", 8}, {">>", 8}, {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = table.find(token);
    return found == table.end() ? 0 : found->second;
}

Number applyBinary(const std::string& name, std::int64_t a, std::int64_t b) {
    if (std::abs(a) > largest || std::abs(b) > largest) return {};
    if (name == "/" || name == "%") return b == 0 ? Number() : name == "/" ? a / b : a % b;
    if (name == "<<" || name == ">>") {
        return a < 0 || b < 0 || b > 30 ? Number() : name == "<<" ? a << b : a >> b;
    }
    if (name == "*") return a * b;
    if (name == "+") return a + b;
    if (name == "-") return a - b;
    if (name == "|") return a | b;
    if (name == "^") return a ^ b;
    if (name == "&") return a & b;
    if (name == "||") return a != 0 || b != 0;
    if (name == "&&") return a != 0 && b != 0;
    if (name == "==") return a == b;
    if (name == "!=") return a != b;
    if (name == "<") return a < b;
    if (name == ">") return a > b;
    return name == "<=" ? a <= b : a >= b;
}

/// Signed decimal arithmetic only; anything else gives nothing.
class ConditionParser {
public:
    explicit ConditionParser(const Tokens& tokens) : m_rest(tokens) {}

    Number whole() {
        const Number value = binary(1);
        return m_rest.empty() ? value : Number();
    }

private:
    std::string take() {
        if (m_rest.empty()) return {};
        return std::exchange(m_rest, m_rest.subspan(1)).front();
    }

    Number binary(int lowest) {
        Number left = operand();
        while (left && !m_rest.empty() && precedenceOf(m_rest.front()) >= lowest) {
            const std::string name = take();
            const Number right = binary(precedenceOf(name) + 1);
            left = right ? applyBinary(name, *left, *right) : Number();
        }
        return left;
    }

    Number operand() {
        const std::string token = take();
        if (token == "(") {
            const Number inner = binary(1);
            return take() == ")" ? inner : Number();
        }
        if (token == "!" || token == "-") {
            const Number inner = operand();
            return inner ? applyBinary(token == "!" ? "==" : "-", 0, *inner) : Number();
        }
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
        const bool octal = token.size() > 1 && token[0] == '0';
        return error == std::errc() && *end == '\0' && !octal ? value : Number();
    }

    std::span<const std::string> m_rest;
};

}  // namespace

std::optional<bool> evaluateCondition(std::span<const std::string> condition,
                                      const KnownMacros& macros) {
    Tokens expanded;
    if (std::size_t visited = 0; !expand(condition, macros, visited, expanded)) return {};
    const Number value = ConditionParser(expanded).whole();
    return value ? std::optional(*value != 0) : std::nullopt;
}

}  // namespace hone
