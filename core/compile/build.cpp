#include "core/compile/build.h"

#include <fmt/core.h>

namespace hone {

std::string Build::prelude() const {
    std::string text;
    for (const Define& define : defines) {
        text += define.constant ? fmt::format("__attribute__((unused)) constexpr int {} = {};\n",
                                              define.name, define.value)
                                : fmt::format("#define {} {}\n", define.name, define.value);
    }
    return text;
}

std::string firstError(std::string_view log) {
    const std::vector<std::string_view> lines = split(trimmed(log), '\n');
    for (const std::string_view line : lines) {
        for (const char* mark : {"error:", "error #", "error   :", "fatal"}) {
            if (line.find(mark) != std::string_view::npos) return std::string(trimmed(line));
        }
    }
    return lines.front().empty() ? "the compiler gave no reason" : std::string(lines.front());
}

}  // namespace hone
