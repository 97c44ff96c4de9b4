#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace hone {

/// A 128-bit content hash (XXH3). It guards against accidents, not against attackers.
struct Hash {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    [[nodiscard]] std::string hex() const;
    // NOLINTNEXTLINE(modernize-use-nullptr): the generated comparison has a literal 0
    friend auto operator<=>(const Hash&, const Hash&) = default;
};

Hash hashBytes(std::string_view bytes);

}  // namespace hone
