#pragma once

#include "core/compile/outline.h"

namespace hone {

/// Several configurations of one C++ source can be compiled as one program, each in a namespace of
/// its own, so that they share the compiler's fixed cost.
bool canShareProgram(const Build& first, const Build& second);

std::string batchNamespace(std::size_t position);

/// The program for these builds. Their source must have Outline::movableIncludes().
std::string batchProgram(std::span<const Build> builds);

}  // namespace hone
