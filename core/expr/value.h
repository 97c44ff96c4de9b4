#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace hone {

/// What an expression yields: Python's bool, int (64 bits), float, str or list.
struct Value {
    using List = std::vector<Value>;
    std::variant<std::int64_t, double, bool, std::string, List> data;

    /// True for a bool, an int and a float.
    [[nodiscard]] bool isNumber() const;
    /// The number as a float; NaN for anything else.
    [[nodiscard]] double number() const;
    /// Python's bool().
    [[nodiscard]] bool truth() const;
    /// "a bool", "an integer", "a float", "a string" or "a list".
    [[nodiscard]] const char* typeName() const;
    /// Python's str().
    [[nodiscard]] std::string text() const;
    /// Python's repr(): an expression that gives this value again.
    [[nodiscard]] std::string literal() const;

    /// The same type and content; 1 and 1.0 differ.
    friend bool operator==(const Value&, const Value&) = default;
};

/// The values that names stand for.
using Scope = std::map<std::string, Value, std::less<>>;

}  // namespace hone
