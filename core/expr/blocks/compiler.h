#pragma once

#include "core/expr/arrays.h"
#include "core/expr/blocks/formula.h"

namespace hone::expr::blocks {

/// The variable that `i` stands for.
constexpr std::size_t elementSlot = 0;

/// Whatever is the same for all elements is computed here, once. `i` is bound only `perElement`.
/// Throws Failure.
Formula compile(const Node& root, const Scope& scope, const Arrays& arrays, bool perElement);

}  // namespace hone::expr::blocks
