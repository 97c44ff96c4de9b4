#pragma once

#include <array>
#include <cstdint>

namespace hone::space {

/// Spreads each bit over the whole word.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 32)) * goldenRatio;
    bits = (bits ^ (bits >> 29)) * goldenRatio;
    return bits ^ (bits >> 32);
}

/// A seeded order of the numbers below `size` that takes no memory.
class Permutation {
public:
    Permutation(std::uint64_t size, std::uint64_t seed);

    [[nodiscard]] std::uint64_t operator[](std::uint64_t position) const;

private:
    std::uint64_t m_size;
    unsigned m_halfBits;
    std::array<std::uint64_t, 8> m_keys{};
};

}  // namespace hone::space
