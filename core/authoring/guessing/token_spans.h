#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/compile/tokens.h"

namespace hone::guessing {

using TokenSpan = std::span<const std::string>;

/// An empty token for any position outside.
const std::string& tokenAt(TokenSpan tokens, std::size_t at);
/// The position of the partner of the (, [, { or < at `open`; the size where there is none.
std::size_t closerOf(TokenSpan tokens, std::size_t open);
/// What stands between the bracket at `open` and its partner.
TokenSpan bracketed(TokenSpan tokens, std::size_t open);
/// Splits where `separator` stands outside all (), [] and {}.
std::vector<Tokens> splitTokens(TokenSpan tokens, std::string_view separator);

/// Where a type such as `ns::tile<32>` starts a declaration at `at`, the position after the type.
std::optional<std::size_t> endOfCompoundType(TokenSpan tokens, std::size_t at);

/// Of an integer literal, with any suffix.
std::optional<std::int64_t> literalValue(const std::string& token);
/// Of arithmetic over integer literals alone.
std::optional<std::int64_t> constantValue(TokenSpan tokens);

/// A keyword of a declaration that says nothing about the values of its type.
bool isQualifier(std::string_view word);
/// One of C's, CUDA's or OpenCL's own names for numbers, or `void` or `auto`.
bool isBuiltinType(std::string_view word);

}  // namespace hone::guessing
