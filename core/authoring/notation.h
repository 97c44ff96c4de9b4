#pragma once

#include "core/project/document.h"

namespace hone {

/// How a value of a project reads in a one-line field.
enum class Notation : std::uint8_t {
    Expression,  ///< n * 4, with no quotes
    Text,        ///< with no quotes
    Literal,     ///< 4, true or "float"
    Values,      ///< 1, 2, 4, or an expression that gives a list
    List,        ///< expressions between commas
    Words,       ///< texts between commas
    Name,        ///< the key itself
    Role,        ///< of an argument: buffer, scalar or local; of a step: launch, loop or swap
};

std::string toField(const Node& node, Notation notation);

/// Valid TOML, whatever was typed: what makes no sense is kept as text, for the loader to explain.
std::string fromField(std::string_view typed, Notation notation);

}  // namespace hone
