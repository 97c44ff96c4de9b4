#pragma once

#include "core/data/types.h"
#include "core/expr/expression.h"

namespace hone {

/// Buffers that an expression may index or reduce. They hide names of the scope.
using Arrays = std::map<std::string, ArrayView, std::less<>>;

/// Stores `expression` for i = 0 .. count - 1 in `out`, as `type`, using all cores.
/// With a `mask` (one byte an element), elements where it is 0 are neither evaluated nor written.
/// Integers wrap at 64 bits and floats follow IEEE. Throws InputError for the first i that fails.
void evaluateElements(const Expression& expression, const Scope& scope, const Arrays& arrays,
                      ScalarType type, std::size_t count, void* out,
                      const std::uint8_t* mask = nullptr);

/// One value from whole buffers, such as `sum(x)` or `all(y[j] <= y[j + 1] for j in range(n))`.
/// Floats are summed in float64.
Value evaluateOver(const Expression& expression, const Scope& scope, const Arrays& arrays);

}  // namespace hone
