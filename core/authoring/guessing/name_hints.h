#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hone::guessing {

/// What kernels customarily mean by a name.
enum class Hint : std::uint8_t {
    None,
    Block,    ///< threads of a block
    Blocks,   ///< blocks of the grid
    Tile,     ///< work for one block or thread
    Unroll,   ///< an unrolling factor
    Vector,   ///< a vector's width
    Switch,   ///< on or off
    Setting,  ///< debugging, precision: not a matter of speed
    Size,     ///< an extent of the problem
    Small,    ///< a radius, a number of steps
    Bins,     ///< of a histogram
    Offset,
    Step,
};

Hint hintOf(std::string_view name);

/// 0, 1 or 2 for a name that speaks of x, y or z.
std::optional<std::size_t> axisOf(std::string_view name);

}  // namespace hone::guessing
