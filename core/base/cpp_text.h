#pragma once

#include <string>
#include <string_view>

namespace hone {

/// A C++ literal, all in ASCII.
std::string stringLiteral(std::string_view text);

/// Its ASCII letters, digits and underscores, with an underscore for each stretch of anything else.
/// It is never empty, and never starts with a digit.
std::string identifierFrom(std::string_view text);

}  // namespace hone
