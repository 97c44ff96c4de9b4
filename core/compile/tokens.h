#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hone {

using Tokens = std::vector<std::string>;

/// The preprocessing tokens of each logical line that has any. Comments are dropped.
std::vector<Tokens> tokenizeLines(std::string_view source);

/// Whether `word` is one of the words between blanks in `list`.
bool isAmong(std::string_view word, std::string_view list);

bool isNameToken(std::string_view token);

/// The directive's name ("define", "if"), or nothing for a line of code.
std::string_view directiveOf(const Tokens& line);

}  // namespace hone
