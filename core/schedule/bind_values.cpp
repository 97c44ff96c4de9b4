#include "core/schedule/bind_values.h"

#include <fmt/core.h>

#include <cmath>

namespace hone {
namespace {

/// Above any device's memory, and low enough that sizes in bytes cannot overflow.
constexpr std::int64_t largestSize = std::int64_t{1} << 50;

/// False where the type cannot hold it.
bool storeLane(const Value& value, ScalarType type, char* to) {
    const double number = value.number();
    bool fits = value.isNumber();
    if (isFloat(type)) {
        storeScalars(&number, 1, type, to);
    } else {
        const auto* exact = std::get_if<std::int64_t>(&value.data);
        fits = exact != nullptr || (number == std::trunc(number) && std::abs(number) < 0x1p63);
        const std::int64_t whole = exact != nullptr ? *exact
                                   : fits           ? static_cast<std::int64_t>(number)
                                                    : 0;
        std::int64_t stored = 0;
        storeScalars(&whole, 1, type, to);
        loadScalars({type, to, 1}, 0, 1, &stored);
        fits = fits && stored == whole;
    }
    return fits;
}

}  // namespace

std::uint64_t sizeFrom(const Expression& expression, const Scope& scope) {
    const std::int64_t size = expression.integer(scope);
    if (size < 0 || size > largestSize) {
        throw InputError(expression.location(), fmt::format("'{}' gives {}, which cannot be a size",
                                                            expression.text(), size));
    }
    return size;
}

std::string scalarBytes(const Value& value, DataType type, const std::string& name,
                        const Location& location) {
    const auto* list = std::get_if<Value::List>(&value.data);
    const std::size_t width = sizeOf(type.scalar);
    std::string bytes(type.lanes * width, '\0');
    for (unsigned lane = 0; lane < type.lanes; ++lane) {
        if (!storeLane(list != nullptr && list->size() == type.lanes ? (*list)[lane] : value,
                       type.scalar, &bytes[lane * width]))
            throw InputError(location, fmt::format("'{}' is {}, which cannot hold {}", name,
                                                   type.name(), value.literal()));
    }
    return bytes;
}

}  // namespace hone
