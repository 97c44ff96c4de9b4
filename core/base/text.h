#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace hone {

using Seconds = std::chrono::duration<double>;

/// "; did you mean 'x'?" for the nearest candidate, or nothing where none is near.
std::string suggestion(std::string_view typed, std::span<const std::string> candidates);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// Reads "500ms", "2s", "1.5m", "1h" or a bare number of seconds. It must be positive.
Seconds parseDuration(std::string_view text, const Location& location = {});

/// Four significant digits in a unit that suits: "12.35 us", "1.204 ms".
std::string formatMilliseconds(double milliseconds);
/// A span of wall time: "4.2 s", "3 min 20 s".
std::string formatDuration(Seconds duration);
/// "512 B", "48.0 KiB", "1.5 GiB".
std::string formatBytes(std::uint64_t bytes);

}  // namespace hone
