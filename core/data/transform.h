#pragma once

#include <cstddef>

namespace hone {

// At -O2 GCC vectorises only loops over arrays that cannot overlap, with a count that the vector
// width divides. These loops are written to meet both terms.

/// to[k] = function(from[k]). `to` overlaps no input.
template <class From, class To, class Function>
void transformItems(const From* __restrict from, std::size_t count, To* __restrict to,
                    Function function) {
    const std::size_t bulk = count & ~std::size_t{15};
    for (std::size_t k = 0; k < bulk; ++k) to[k] = function(from[k]);
    for (std::size_t k = bulk; k < count; ++k) to[k] = function(from[k]);
}

/// to[k] = function(left[k], right[k]). `to` overlaps no input.
template <class From, class To, class Function>
void transformPairs(const From* __restrict left, const From* __restrict right, std::size_t count,
                    To* __restrict to, Function function) {
    const std::size_t bulk = count & ~std::size_t{15};
    for (std::size_t k = 0; k < bulk; ++k) to[k] = function(left[k], right[k]);
    for (std::size_t k = bulk; k < count; ++k) to[k] = function(left[k], right[k]);
}

}  // namespace hone
