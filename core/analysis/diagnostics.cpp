#include "core/analysis/diagnostics.h"

#include <regex>

#include "core/base/text.h"

namespace hone {

std::vector<Diagnostic> diagnosticsOf(std::string_view log) {
    // "k.cu(12): error: ..." and "k.cl:12:3: error: ...", then "error: k.cl:12:3: ...".
    static const std::regex placeFirst(
        R"(^(.+?)[(:](\d{1,9})(?:\)|:\d+)?: (?:\w+ )?([Ee]rror|[Ww]arning)[^:]*: (.*))");
    static const std::regex kindFirst(
        R"(^(error|warning): (.+?):(\d{1,9}):\d+(?: <[^>]*>)?: (.*))");
    // Templates make lines of any length, and matching uses stack in proportion.
    constexpr std::size_t longest = 400;

    std::vector<Diagnostic> found;
    for (const std::string_view whole : split(log, '\n')) {
        const std::string line(trimmed(whole).substr(0, longest));
        std::smatch parts;
        if (std::regex_match(line, parts, kindFirst)) {
            found.push_back({{parts[2], std::stoi(parts[3])}, parts[1] == "error", parts[4]});
        } else if (std::regex_match(line, parts, placeFirst)) {
            found.push_back(
                {{parts[1], std::stoi(parts[2])}, lowerCase(parts.str(3)) == "error", parts[4]});
        }
    }
    return found;
}

}  // namespace hone
