#pragma once

#include <cstdint>
#include <string_view>

namespace hone {

/// Hone's own device code, for every backend. Its main entry is hone_scan; CUDA also gets
/// hone_gate and hone_nothing.
std::string_view helperSource();

inline constexpr std::string_view scanEntry = "hone_scan";
inline constexpr std::uint64_t scanBlock = 256;
inline constexpr std::uint64_t scanPerThread = 4;

/// How hone_scan judges an element.
enum class ScanMode : std::uint32_t { Equal, IntegerRange, FloatRange };

}  // namespace hone
