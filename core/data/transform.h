#pragma once

#include <cstddef>

namespace hone {

// At -O2 GCC vectorises only loops over arrays that cannot overlap, with a count that it knows.
// These loops are written to meet both terms.
constexpr std::size_t transformStride = 16;

/// to[k] = function(from[k]). `to` overlaps no input.
template <class From, class To, class Function>
void transformItems(const From* __restrict from, std::size_t count, To* __restrict to,
                    Function function) {
    std::size_t k = 0;
    for (; k + transformStride <= count; k += transformStride) {
#pragma GCC unroll 8
        for (std::size_t j = 0; j < transformStride; ++j) to[k + j] = function(from[k + j]);
    }
    for (; k < count; ++k) to[k] = function(from[k]);
}

/// to[k] = function(left[k], right[k]). `to` overlaps no input.
template <class From, class To, class Function>
void transformPairs(const From* __restrict left, const From* __restrict right, std::size_t count,
                    To* __restrict to, Function function) {
    std::size_t k = 0;
    for (; k + transformStride <= count; k += transformStride) {
#pragma GCC unroll 8
        for (std::size_t j = 0; j < transformStride; ++j)
            to[k + j] = function(left[k + j], right[k + j]);
    }
    for (; k < count; ++k) to[k] = function(left[k], right[k]);
}

}  // namespace hone
