#include "core/compile/tokens.h"

#include <algorithm>
#include <array>

namespace hone {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isWordLetter(char letter) {
    return isDigit(letter) || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || letter == '_' || letter == '$' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

std::size_t tokenLength(std::string_view text) {
    std::size_t end = 1;
    if (isWordLetter(text[0])) {
        const bool number = isDigit(text[0]);
        while (end < text.size() &&
               (isWordLetter(text[end]) || (number && (text[end] == '.' || text[end] == '\'')))) {
            ++end;
        }
        return end;
    }
    if (text[0] == '"' || text[0] == '\'') {
        while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
            end += text[end] == '\\' ? 2 : 1;
        }
        return end < text.size() && text[end] == text[0] ? end + 1 : 1;
    }
    static constexpr std::array<std::string_view, 9> pairs{
        "##", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>"};
    return std::ranges::find(pairs, text.substr(0, 2)) != pairs.end() ? 2 : 1;
}

std::string withoutContinuations(std::string_view source) {
    std::string joined;
    for (std::size_t at = 0; (at = source.find("\\\n")) != std::string_view::npos;) {
        joined += source.substr(0, at);
        source.remove_prefix(at + 2);
    }
    return joined += source;
}

}  // namespace

std::vector<Tokens> tokenizeLines(std::string_view source) {
    const std::string joined = withoutContinuations(source);
    std::vector<Tokens> lines(1);
    for (std::string_view rest = joined; !rest.empty();) {
        std::size_t length = 1;
        if (rest.starts_with("//")) {
            length = rest.find('\n');
        } else if (rest.starts_with("/*")) {
            length = std::min(rest.find("*/", 2), rest.size()) + 2;
        } else if (rest[0] == '\n') {
            if (!lines.back().empty()) lines.emplace_back();
        } else if (static_cast<unsigned char>(rest[0]) > ' ') {
            length = tokenLength(rest);
            Tokens& line = lines.back();
            line.emplace_back(rest.substr(0, length));
            // Only the absence of a blank tells a function-like macro from "#define A (1)".
            if (line.size() == 3 && directiveOf(line) == "define" &&
                rest.substr(length).starts_with('(')) {
                line.emplace_back();
            }
        }
        rest.remove_prefix(std::min(length, rest.size()));
    }
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

bool isAmong(std::string_view word, std::string_view list) {
    if (word.empty()) return false;
    for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return true;
        }
    }
    return false;
}

bool isNameToken(std::string_view token) {
    return !token.empty() && isWordLetter(token[0]) && !isDigit(token[0]);
}

std::string_view directiveOf(const Tokens& line) {
    return line.size() > 1 && line[0] == "#" ? std::string_view(line[1]) : std::string_view();
}

}  // namespace hone
