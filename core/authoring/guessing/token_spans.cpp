#include "core/authoring/guessing/token_spans.h"

#include "core/authoring/guessing/name_hints.h"
#include "core/expr/expression.h"

namespace hone::guessing {

const std::string& tokenAt(TokenSpan tokens, std::size_t at) {
    static const std::string none;
    return at < tokens.size() ? tokens[at] : none;
}

std::size_t closerOf(TokenSpan tokens, std::size_t open) {
    const std::string& opener = tokenAt(tokens, open);
    const char* closer = opener == "(" ? ")" : opener == "[" ? "]" : opener == "{" ? "}" : ">";
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        if (tokens[at] == opener) ++depth;
        if (tokens[at] == closer) --depth;
        if (opener == "<" && tokens[at] == ">>") depth -= 2;
        if (opener == "<" && tokens[at] == ";") break;
        if (depth <= 0) return at;
    }
    return tokens.size();
}

TokenSpan bracketed(TokenSpan tokens, std::size_t open) {
    const std::size_t close = closerOf(tokens, open);
    return close > open ? tokens.subspan(open + 1, close - open - 1) : TokenSpan();
}

std::vector<Tokens> splitTokens(TokenSpan tokens, std::string_view separator) {
    std::vector<Tokens> parts(tokens.empty() ? 0 : 1);
    int depth = 0;
    for (const std::string& token : tokens) {
        depth += int{isAmong(token, "( [ {")} - int{isAmong(token, ") ] }")};
        if (token == separator && depth == 0) {
            parts.emplace_back();
        } else {
            parts.back().push_back(token);
        }
    }
    return parts;
}

std::optional<std::size_t> endOfCompoundType(TokenSpan tokens, std::size_t at) {
    while (isQualifier(tokenAt(tokens, at))) ++at;
    const std::size_t start = at;
    for (; isNameToken(tokenAt(tokens, at)); at += 2) {
        if (tokenAt(tokens, ++at) == "<") at = closerOf(tokens, at) + 1;
        if (tokenAt(tokens, at) == ":" && tokenAt(tokens, at + 1) == ":") continue;
        const std::size_t name = at + (isAmong(tokenAt(tokens, at), "* &") ? 1 : 0);
        const bool declares = at > start + 1 && isNameToken(tokenAt(tokens, name)) &&
                              isAmong(tokenAt(tokens, name + 1), "= ; , [ ( {");
        return declares ? std::optional(at) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<std::int64_t> literalValue(const std::string& token) {
    if (token == "true" || token == "false") return token == "true" ? 1 : 0;
    char* rest = nullptr;
    const std::int64_t value = std::strtoll(token.c_str(), &rest, 0);
    const bool whole = rest != token.c_str() &&
                       std::string_view(rest).find_first_not_of("uUlL") == std::string_view::npos;
    return whole ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> constantValue(TokenSpan tokens) {
    std::string text;
    for (const std::string& token : tokens) {
        const std::optional<std::int64_t> value = literalValue(token);
        if (!value && !isAmong(token, "( ) + - * / << >>")) return std::nullopt;
        text += value ? std::to_string(*value) : token == "/" ? "//" : token;
    }
    try {
        return Expression(text).integer({});
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool isQualifier(std::string_view word) {
    return isAmong(word,
                   "const constexpr volatile static extern inline register restrict __restrict "
                   "__restrict__ struct typename global __global local __local constant __constant "
                   "private __private __shared__ __constant__ __device__ __host__ "
                   "__grid_constant__ read_only __read_only write_only __write_only");
}

bool isBuiltinType(std::string_view word) {
    if (isAmong(word, "size_t ptrdiff_t")) return true;
    if (word.ends_with("_t")) word.remove_suffix(2);
    return isAmong(word.substr(0, word.find_last_not_of("0123456789") + 1),
                   "void auto bool signed unsigned char uchar short ushort int uint long ulong "
                   "longlong ulonglong half __half nv_bfloat __nv_bfloat float double");
}

}  // namespace hone::guessing
