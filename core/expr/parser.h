#pragma once

#include "core/expr/syntax.h"

namespace hone::expr {

/// Throws Failure.
Node::Pointer parse(std::string_view text);

}  // namespace hone::expr
