#include "core/project/source_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/base/text.h"
#include "core/project/language.h"
#include "core/project/limits.h"

namespace hone {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool isWordLetter(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    return (code < 0x80 && std::isalnum(code) != 0) || letter == '_';
}

std::string withPlainLineEnds(std::string_view content) {
    if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
    std::string text;
    char previous = 0;
    for (const char letter : content) {
        if (letter != '\n' || previous != '\r') text += letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    // What follows this file in the flattened text must start on a line of its own.
    while (!text.ends_with('\n') || text.ends_with("\\\n")) text += '\n';
    return text;
}

/// Where the comment of a Fortran line starts, if it has one.
std::size_t fortranCommentStart(std::string_view line, bool fixedForm) {
    if (trimmed(line).starts_with('#')) return none;
    if (fixedForm && line.find_first_of("cC*") == 0) return 0;
    std::size_t at = line.find_first_of("!'\"");
    while (at != none && line[at] != '!') {
        const std::size_t close = line.find(line[at], at + 1);
        at = close != none ? line.find_first_of("!'\"", close + 1) : none;
    }
    return at;
}

/// To a preprocessor, "/*" or a final backslash in a Fortran comment would swallow the next lines.
std::string withHarmlessComments(std::string_view text, bool fixedForm) {
    std::string harmless;
    for (const std::string_view written : split(text.substr(0, text.size() - 1), '\n')) {
        std::string line(written);
        if (std::size_t at = fortranCommentStart(line, fixedForm); at != none) {
            while ((at = line.find("/*", at)) != none) line.insert(at + 1, " ");
            line.erase(line.find_last_not_of("\\ \t") + 1);
        }
        (harmless += line) += '\n';
    }
    return harmless;
}

/// The length of the string or character literal that starts `text`. A line end closes it.
std::size_t literalLength(std::string_view text) {
    std::size_t at = 1;
    while (text[at] != text.front() && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
    return text[at] == '\n' ? at : at + 1;
}

std::size_t rawLiteralLength(std::string_view text) {
    const std::size_t open = text.find_first_of("(\n");
    const std::string closer = ")" + std::string(text.substr(1, open - 1)) + '"';
    const std::size_t close = text[open] == '(' ? text.find(closer, open) : none;
    return close != none ? close + closer.size() : literalLength(text);
}

std::size_t lineCommentLength(std::string_view text) {
    std::size_t end = text.find('\n');
    while (text[end - 1] == '\\') end = text.find('\n', end + 1);
    return end;
}

/// The length of the line that starts `text`. Its content, without comments, goes to `code`.
std::size_t scanLine(std::string_view text, std::string& code, const Location& location) {
    std::size_t at = 0;
    while (text[at] != '\n') {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("\\\n")) {
            at += 2;
        } else if (rest.starts_with("//")) {
            at += lineCommentLength(rest);
        } else if (rest.starts_with("/*")) {
            const std::size_t close = rest.find("*/", 2);
            if (close == none) throw InputError(location, "this comment is never closed");
            code += ' ';
            at += close + 2;
        } else {
            const bool inNumber = !code.empty() && isWordLetter(code.back());  // as in 1'000
            std::size_t length = 1;
            if (rest.front() == '"' && code.ends_with('R')) {
                length = rawLiteralLength(rest);
            } else if (rest.front() == '"' || (rest.front() == '\'' && !inNumber)) {
                length = literalLength(rest);
            }
            code += rest.substr(0, length);
            at += length;
        }
    }
    return at + 1;
}

}  // namespace

bool isFixedForm(std::string_view file) {
    return lowerCase(file).ends_with(".f");
}

std::string_view mainFileOf(std::string_view source) {
    constexpr std::string_view start = "#line 1 \"";
    if (!source.starts_with(start)) return "";
    return source.substr(start.size(), source.find("\"\n") - start.size());
}

std::string_view leadingWord(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, isWordLetter)};
}

std::vector<SourceLine> splitSourceLines(std::string_view content, const std::string& file) {
    std::string text = withPlainLineEnds(content);
    if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > limits::linesOfFile)
        throw InputError({file},
                         fmt::format("the file has more than {} lines", limits::linesOfFile));
    if (languageOf(file) == Language::Fortran) text = withHarmlessComments(text, isFixedForm(file));
    std::vector<SourceLine> lines;
    Location location{file, 1};
    for (std::string_view rest = text; !rest.empty();) {
        std::string scanned;
        SourceLine& line = lines.emplace_back();
        line.text = rest.substr(0, scanLine(rest, scanned, location));
        rest.remove_prefix(line.text.size());
        line.number = location.line;
        location.line += static_cast<int>(std::ranges::count(line.text, '\n'));
        line.nextNumber = location.line;

        std::string_view code = trimmed(scanned);
        line.blank = code.empty();
        if (!code.starts_with('#')) continue;
        code = trimmed(code.substr(1));
        line.directive = leadingWord(code);
        line.operand = trimmed(code.substr(line.directive.size()));
    }
    return lines;
}

}  // namespace hone
