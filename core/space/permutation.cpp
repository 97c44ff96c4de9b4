#include "core/space/permutation.h"

#include <algorithm>
#include <bit>
#include <random>
#include <utility>

namespace hone::space {

// Halves under four bits would mix poorly.
Permutation::Permutation(std::uint64_t size, std::uint64_t seed)
    : m_size(size), m_halfBits(std::max<unsigned>(4, (std::bit_width(size) + 1) / 2)) {
    std::ranges::generate(m_keys, std::mt19937_64(seed));
}

std::uint64_t Permutation::operator[](std::uint64_t position) const {
    // A Feistel network permutes a power of two. Applied until it lands below the size again, it
    // permutes those numbers.
    const std::uint64_t mask = (std::uint64_t{1} << m_halfBits) - 1;
    do {
        std::uint64_t high = position >> m_halfBits;
        std::uint64_t low = position & mask;
        for (const std::uint64_t key : m_keys)
            high = std::exchange(low, high ^ (scramble(low + key) & mask));
        position = high << m_halfBits | low;
    } while (position >= m_size);
    return position;
}

}  // namespace hone::space
