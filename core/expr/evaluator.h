#pragma once

#include "core/expr/operators.h"

namespace hone::expr {

/// Walks the tree, with Python's semantics. Throws Failure.
Value evaluate(const Node& node, const Scope& scope, Meter& meter);

}  // namespace hone::expr
