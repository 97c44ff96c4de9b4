#pragma once

#include "core/expr/syntax.h"

namespace hone::expr {

struct Token {
    /// Keywords are symbols.
    enum class Kind : std::uint8_t { Literal, Name, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text;
    std::size_t begin = 0;
    Value value;
};

/// The tokens of `text`, which they point into; the last is End. Throws Failure.
std::vector<Token> tokenize(std::string_view text);

}  // namespace hone::expr
