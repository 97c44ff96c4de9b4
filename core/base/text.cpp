#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace hone {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string> candidates) {
    constexpr std::size_t longestName = 200;
    if (typed.size() > longestName) return {};
    // Two edits cover a swap of letters, but would turn any very short name into any other.
    std::size_t limit = typed.size() < 4 ? 2 : std::max<std::size_t>(3, typed.size() / 3 + 1);
    std::string nearest;
    for (const std::string& candidate : candidates) {
        if (candidate.size() >= typed.size() + limit) continue;
        const std::size_t distance = editDistance(lowerCase(typed), lowerCase(candidate));
        if (distance < limit) {
            limit = distance;
            nearest = fmt::format("; did you mean '{}'?", candidate);
        }
    }
    return nearest;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != parts.data()) joined += separator;
        joined += part;
    }
    return joined;
}

Seconds parseDuration(std::string_view text, const Location& location) {
    static constexpr std::array<std::pair<std::string_view, double>, 6> units{
        {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}}};
    constexpr double longest = 365 * 24 * 3600.0;
    text = trimmed(text);
    double number = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    for (const auto& [unit, seconds] : units) {
        if (unit == trimmed(text.substr(end - text.data())) && number * seconds > 0 &&
            number * seconds <= longest) {
            return Seconds(number * seconds);
        }
    }
    throw InputError(location, fmt::format("'{}' is not a duration between zero and a year, such "
                                           "as 500ms, 30s, 5m or 1h",
                                           text));
}

std::string formatMilliseconds(double milliseconds) {
    if (milliseconds < 1) return fmt::format("{:#.4g} us", milliseconds * 1e3);
    if (milliseconds < 1e3) return fmt::format("{:#.4g} ms", milliseconds);
    return fmt::format("{:.3f} s", milliseconds / 1e3);
}

std::string formatDuration(Seconds duration) {
    if (duration.count() < 0.1) return fmt::format("{:.3g} ms", duration.count() * 1e3);
    if (duration.count() < 60) return fmt::format("{:.1f} s", duration.count());
    const long seconds = std::lround(duration.count());
    if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
    return fmt::format("{} h {} min", seconds / 3600, seconds % 3600 / 60);
}

std::string formatBytes(std::uint64_t bytes) {
    if (bytes < 1024) return fmt::format("{} B", bytes);
    auto size = static_cast<double>(bytes) / 1024;
    for (const char* unit : {"KiB", "MiB", "GiB"}) {
        if (size < 1024) return fmt::format("{:.1f} {}", size, unit);
        size /= 1024;
    }
    return fmt::format("{:.1f} TiB", size);
}

}  // namespace hone
