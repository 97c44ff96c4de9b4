#pragma once

#include <fmt/core.h>
#include <simdjson.h>

#include <filesystem>
#include <functional>

#include "core/base/error.h"
#include "core/profile/wave_blobs.h"

namespace hone::att {

using JsonValue = simdjson::dom::element;
using JsonArray = simdjson::dom::array;
using JsonObject = simdjson::dom::object;

/// The only way to a trace's files. Their names come from the trace, so none may lead out of it.
class TraceFolder {
public:
    explicit TraceFolder(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] std::string text(std::string_view name) const;
    /// Hands a file's JSON to `use`, and names the file in whatever goes wrong.
    void read(std::string_view name, const std::function<void(JsonValue)>& use);

private:
    [[nodiscard]] std::filesystem::path pathOf(std::string_view name) const;

    std::filesystem::path m_folder;
    simdjson::dom::parser m_parser;
};

// For use within TraceFolder::read().

inline std::int64_t bounded(JsonValue value, std::int64_t most = mostCycles) {
    const auto number = static_cast<std::int64_t>(value);
    if (number < 0 || number > most)
        throw InputError(
            fmt::format("it holds {} where a number from 0 to {} belongs", number, most));
    return number;
}

/// Leaves room to align engines and to put dispatches in a row.
inline std::int64_t clockValue(JsonValue value) {
    return bounded(value, mostCycles >> 4);
}

inline int smallNumber(JsonValue value) {
    return static_cast<int>(bounded(value, UINT16_MAX));
}

/// The decoder writes null for an empty array.
template <class Visit>
void forEachItem(JsonValue list, const Visit& visit) {
    if (list.is_null()) return;
    for (const JsonValue item : JsonArray(list)) visit(item);
}

/// The first values of an array, to which newer decoders append.
template <std::size_t Count>
std::array<JsonValue, Count> leadingValues(JsonValue row) {
    std::array<JsonValue, Count> values;
    std::size_t filled = 0;
    for (const JsonValue value : JsonArray(row)) {
        values[filled] = value;
        if (++filled == Count) return values;
    }
    throw InputError(fmt::format("a row has {} values instead of {}", filled, Count));
}

}  // namespace hone::att
