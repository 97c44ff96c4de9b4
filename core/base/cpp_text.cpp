#include "core/base/cpp_text.h"

#include <fmt/core.h>

namespace hone {

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char letter : text) {
        if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?') {
            literal += static_cast<char>(letter);
        } else {
            literal += letter == '\n' ? "\\n" : fmt::format("\\{:03o}", letter);
        }
    }
    return literal + '"';
}

std::string identifierFrom(std::string_view text) {
    std::string name;
    for (const unsigned char letter : text) {
        if (letter == '_' || (letter < 0x80 && std::isalnum(letter) != 0)) {
            name += static_cast<char>(letter);
        } else if (!name.empty() && !name.ends_with('_')) {
            name += '_';
        }
    }
    return name.empty() || std::isdigit(name.front()) != 0 ? "x" + name : name;
}

}  // namespace hone
