#pragma once

#include "core/expr/arrays.h"
#include "core/expr/blocks/loop_lengths.h"

namespace hone::expr::blocks {

/// The variable that `i` stands for.
constexpr std::size_t elementSlot = 0;

/// Whatever is the same for all elements is computed here, once. `i` is bound only if there are
/// `elements`. Throws Failure.
Formula compile(const Node& root, const Scope& scope, const Arrays& arrays,
                const std::optional<Span>& elements);

}  // namespace hone::expr::blocks
