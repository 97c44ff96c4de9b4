#pragma once

#include <filesystem>
#include <functional>

#include "core/base/error.h"
#include "core/store/query.h"
#include "core/store/records.h"

/// What the reader and the writer of a database share.
namespace hone::sql {

enum class Mode : std::uint8_t { Read, Write };

/// For writing, makes the file if need be. Throws InputError, and leaves the file untouched, where
/// it is not a database that this Hone knows.
std::shared_ptr<sqlite3> open(const std::filesystem::path& file, Mode mode,
                              std::function<bool()> keepWaiting = {});

/// The columns of `results` after its id, in the order of readResult() and addResult().
const std::string& resultColumns();
/// From a row that starts with the id and resultColumns(). Reuses the memory of `result`.
void readResult(const Query& row, Result& result);
void addResult(Query& query, const Result& result);

/// The number of columns that readResult() takes.
inline constexpr int resultColumnCount = 10 + metric::BuiltinCount;

/// "?, ?, ?"
std::string placeholders(std::size_t count);

Blob blobOf(std::span<const float> samples);
std::vector<float> readSamples(std::string_view bytes);
std::vector<StepTime> readSteps(std::string_view text);

/// From message, log, samples, steps and counters, starting at `column`.
ResultDetail readDetail(const Query& row, int column);

template <class Enum, std::size_t Count>
Enum fromName(const std::array<std::string_view, Count>& names, std::string_view name) {
    for (std::size_t at = 0; at < Count; ++at) {
        if (names[at] == name) return static_cast<Enum>(at);
    }
    throw InputError("the database is damaged: it holds the unknown word '" + std::string(name) +
                     "'");
}

}  // namespace hone::sql
