#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace hone {

/// Nothing unless all of the text is one number that the type can hold.
template <class Number>
std::optional<Number> numberFromText(std::string_view text) {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace hone
