#pragma once

#include "core/project/document.h"
#include "core/project/project.h"

namespace hone {

using Extent = std::array<Expression, 3>;

/// The items of a list with one for each axis. Fails unless there are one to three.
std::span<const Node> axesOf(const Node& list);

/// From one to three expressions; the other axes get 1.
Extent readExtent(const Node& list, std::span<const std::string> known);

/// As Kernel::problemSize.
std::vector<std::int64_t> constantSize(const Kernel& kernel, const Node& list);

/// The parameters or constants named block_size_x/y/z in any letter case, and else 256 x 1 x 1.
Extent namedBlock(const Kernel& kernel);

/// The blocks that cover `problem`. A divisor is an expression or a list of factors, each cut to a
/// whole number; a null one stands for the block's size.
Extent coveringGrid(std::span<const std::string> known, const Extent& block, const Extent& problem,
                    const std::array<const Node*, 3>& divisors);

}  // namespace hone
