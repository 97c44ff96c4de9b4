#pragma once

#include <map>
#include <optional>
#include <span>

#include "core/compile/tokens.h"

namespace hone {

/// The macros whose state is certain: a body, or nothing for one that is certainly undefined.
/// Any other name might be defined by the compiler.
using KnownMacros = std::map<std::string, std::optional<Tokens>, std::less<>>;

/// The truth of an #if condition, or nothing where it cannot be proved.
std::optional<bool> evaluateCondition(std::span<const std::string> condition,
                                      const KnownMacros& macros);

}  // namespace hone
