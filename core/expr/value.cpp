#include "core/expr/value.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

namespace hone {
namespace {

std::string floatLiteral(double value) {
    if (std::isnan(value)) return "nan";
    const std::string shortest = fmt::format("{}", value);
    return shortest.find_first_of(".en") == std::string::npos ? shortest + ".0" : shortest;
}

std::string stringLiteral(const std::string& text) {
    const bool onlySingleQuotes =
        text.find('\'') != std::string::npos && text.find('"') == std::string::npos;
    const char quote = onlySingleQuotes ? '"' : '\'';
    std::string literal(1, quote);
    for (const char letter : text) {
        if (const std::size_t at = std::string_view("\n\r\t").find(letter);
            at != std::string_view::npos) {
            literal += {'\\', "nrt"[at]};
            continue;
        }
        if (letter == quote || letter == '\\') literal += '\\';
        literal += letter;
    }
    return literal + quote;
}

}  // namespace

bool Value::isNumber() const {
    return !std::holds_alternative<std::string>(data) && !std::holds_alternative<List>(data);
}

double Value::number() const {
    if (const auto* integer = std::get_if<std::int64_t>(&data))
        return static_cast<double>(*integer);
    if (const auto* real = std::get_if<double>(&data)) return *real;
    if (const auto* flag = std::get_if<bool>(&data)) return *flag ? 1 : 0;
    return std::numeric_limits<double>::quiet_NaN();
}

bool Value::truth() const {
    if (const auto* string = std::get_if<std::string>(&data)) return !string->empty();
    if (const auto* list = std::get_if<List>(&data)) return !list->empty();
    return number() != 0;
}

const char* Value::typeName() const {
    static constexpr std::array names{"an integer", "a float", "a bool", "a string", "a list"};
    return names.at(data.index());
}

std::string Value::text() const {
    if (const auto* string = std::get_if<std::string>(&data)) return *string;
    if (const auto* integer = std::get_if<std::int64_t>(&data)) return std::to_string(*integer);
    if (const auto* real = std::get_if<double>(&data)) return floatLiteral(*real);
    if (const auto* flag = std::get_if<bool>(&data)) return *flag ? "True" : "False";
    std::string items;
    for (const Value& item : std::get<List>(data)) {
        if (!items.empty()) items += ", ";
        items += item.literal();
    }
    return fmt::format("[{}]", items);
}

std::string Value::literal() const {
    if (const auto* string = std::get_if<std::string>(&data)) return stringLiteral(*string);
    // The digits of the least integer overflow before the sign applies.
    if (*this == Value{std::numeric_limits<std::int64_t>::min()})
        return "(-9223372036854775807 - 1)";
    return text();
}

}  // namespace hone
