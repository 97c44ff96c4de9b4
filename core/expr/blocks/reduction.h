#pragma once

#include "core/data/types.h"
#include "core/expr/blocks/loop_lengths.h"
#include "core/expr/functions.h"

namespace hone::expr::blocks {

/// A loop, or a bool that filters.
using Clause = std::variant<Loop, Formula>;

/// For each lane, `item` under nested clauses, the first of which is a loop.
struct Sequence {
    std::vector<Clause> clauses;
    Formula item;
    /// Set where the items are just those of a buffer, which is then read directly.
    std::optional<ArrayView> buffer;
};

/// sum, prod, min, max, all or any. `spareSlot` is a variable that nothing else uses. A result that
/// is the same for all lanes is computed on all cores.
Formula reduce(Function::Id kind, Sequence sequence, std::size_t spareSlot);

}  // namespace hone::expr::blocks
