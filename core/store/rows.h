#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/base/error.h"
#include "core/store/query.h"
#include "core/store/records.h"

/// How records lie in rows. A row that doesn't hold one is reported by Query::damaged().
namespace hone::sql {

/// A column of JSON, which messages call `name`.
nlohmann::ordered_json readArray(const Query& row, int column, std::string_view name);
nlohmann::ordered_json readObject(const Query& row, int column, std::string_view name);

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
std::vector<StepTime> readSteps(const Query& row, int column);

/// From message, log, samples, steps and counters, starting at `column`.
ResultDetail readDetail(const Query& row, int column);

}  // namespace hone::sql
