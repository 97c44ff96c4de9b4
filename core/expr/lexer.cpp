#include "core/expr/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/text.h"

namespace hone::expr {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isWordLetter(char letter) {
    return isDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

Token readWord(std::string_view rest) {
    static constexpr std::array<std::string_view, 7> keywords{"and", "or",   "not", "in",
                                                              "if",  "else", "for"};
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, isWordLetter));
    if (word == "True" || word == "False") {
        return {.kind = Token::Kind::Literal, .text = word, .value = {word == "True"}};
    }
    const bool isKeyword = std::ranges::find(keywords, word) != keywords.end();
    return {isKeyword ? Token::Kind::Symbol : Token::Kind::Name, word};
}

int baseOf(std::string_view number) {
    const std::string prefix = lowerCase(number.substr(0, 2));
    if (prefix == "0x") return 16;
    if (prefix == "0o") return 8;
    return prefix == "0b" ? 2 : 10;
}

template <class T, class... Base>
Value parseDigits(std::string_view written, std::string_view digits, Base... base) {
    T number{};
    const char* last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, number, base...);
    if (error == std::errc::result_out_of_range) {
        throw Failure(fmt::format("{} doesn't fit 64 bits", written));
    }
    if (error == std::errc() && end == last) return {number};
    const bool hasSuffix =
        std::string_view(end, last).find_first_not_of("fFuUlL") == std::string_view::npos;
    throw Failure(fmt::format("'{}' is not a number{}", written,
                              end != last && hasSuffix ? "; leave out C's suffix" : ""));
}

Token readNumber(std::string_view rest) {
    const int base = baseOf(rest);
    const auto continues = [&](std::size_t at) {
        const bool inExponent = base == 10 && (rest[at - 1] == 'e' || rest[at - 1] == 'E');
        return isWordLetter(rest[at]) || rest[at] == '.' ||
               (inExponent && (rest[at] == '+' || rest[at] == '-'));
    };
    std::size_t length = 1;
    while (length < rest.size() && continues(length)) ++length;

    Token token{Token::Kind::Literal, rest.substr(0, length)};
    std::string digits(token.text.substr(base == 10 ? 0 : 2));
    std::erase(digits, '_');
    if (base == 10 && digits.find_first_of(".eE") != std::string::npos) {
        token.value = parseDigits<double>(token.text, digits);
        return token;
    }
    token.value = parseDigits<std::int64_t>(token.text, digits, base);
    if (base == 10 && digits.front() == '0' && token.value.truth()) {
        throw Failure(
            fmt::format("'{}' starts with a zero; octal numbers start with 0o", token.text));
    }
    return token;
}

char unescape(char letter) {
    const std::size_t at = std::string_view("nrt\\'\"").find(letter);
    if (at == std::string_view::npos) {
        throw Failure(
            R"(a backslash in a string must come before n, r, t, a quote or a backslash)");
    }
    return "\n\r\t\\'\""[at];
}

Token readString(std::string_view rest) {
    std::string content;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == rest.front()) {
            return {
                .kind = Token::Kind::Literal, .text = rest.substr(0, at + 1), .value = {content}};
        }
        content += rest[at] == '\\' && at + 1 < rest.size() ? unescape(rest[++at]) : rest[at];
    }
    throw Failure("a string lacks its closing quote");
}

Token readSymbol(std::string_view rest) {
    static constexpr std::array<std::string_view, 8> pairs{"**", "//", "<<", ">>",
                                                           "<=", ">=", "==", "!="};
    static constexpr std::array<std::pair<std::string_view, const char*>, 4> habits{
        {{"&&", "write 'and' instead of '&&'"},
         {"||", "write 'or' instead of '||'"},
         {"!", "write 'not' instead of '!'"},
         {"?", "write 'a if condition else b' instead of 'condition ? a : b'"}}};
    if (std::ranges::find(pairs, rest.substr(0, 2)) != pairs.end()) {
        return {Token::Kind::Symbol, rest.substr(0, 2)};
    }
    for (const auto& [symbol, advice] : habits) {
        if (rest.starts_with(symbol)) throw Failure(advice);
    }
    if (rest.front() < '!' || rest.front() > '~') {
        // The debug form shows what cannot be seen, such as a no-break space.
        const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
        const std::string_view letter(rest.begin(),
                                      std::find_if_not(rest.begin() + 1, rest.end(), continues));
        throw Failure(
            fmt::format("only ASCII characters can stand outside a string, not {:?}", letter));
    }
    return {Token::Kind::Symbol, rest.substr(0, 1)};
}

Token readToken(std::string_view rest) {
    const char first = rest.front();
    if (isDigit(first) || (first == '.' && rest.size() > 1 && isDigit(rest[1]))) {
        return readNumber(rest);
    }
    if (isWordLetter(first)) return readWord(rest);
    return first == '\'' || first == '"' ? readString(rest) : readSymbol(rest);
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
    if (text.size() > maxCharacters) {
        throw Failure(fmt::format("it is longer than {} characters", maxCharacters));
    }
    std::vector<Token> tokens;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) < text.size();) {
        if (text[at] == '#') {
            at = text.find('\n', at);
            continue;
        }
        tokens.push_back(readToken(text.substr(at)));
        tokens.back().begin = at;
        at += tokens.back().text.size();
    }
    tokens.push_back({.begin = text.size()});
    return tokens;
}

}  // namespace hone::expr
