#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/exchange/tuner_terms.h"
#include "core/import/readers.h"

namespace hone::tuners {
namespace {

/// Versions differ in the field that names a failure: the objective's, `time` or `__error__`.
void readCacheFailure(std::string_view field, std::string_view text, RunBuilder& builder) {
    if (text == cacheBrokenConstraint) {
        builder.breakConstraint(text);
    } else if (text == cacheCompileFailure) {
        builder.fail(Status::CompileError, text);
    } else if (text == cacheRuntimeFailure || text == "ErrorConfig" || field == "__error__") {
        builder.fail(Status::LaunchError, text);
    }
}

void readCacheRow(std::string_view key, element row, RunBuilder& builder) {
    if (!row.is_object()) throw InputError("it is not a table");
    Record& record = builder.beginRow();
    double overhead = 0;
    for (auto [name, field] : simdjson::dom::object(row)) {
        if (builder.isParameter(name)) {
            builder.set(name, valueOf(field));
        } else if (name == "times") {
            record.detail.samples = samplesOf(element(field), 1);
        } else if (const double number = measurementOf(name, field); !std::isnan(number)) {
            if (std::ranges::count(cacheOverheads, name) > 0) {
                overhead += number;
            } else {
                builder.measure(name, number);
            }
        } else if (field.is_string()) {
            readCacheFailure(name, std::string_view(field), builder);
        }
    }
    if (record.result.status != Status::Ok) readOwnFailure(row, builder);
    if (builder.started.empty()) builder.started = textOf(row["timestamp"]);
    // Some rows hold only a time, and leave the values to their key.
    const std::vector<std::string_view> parts = split(key, ',');
    for (std::size_t at = 0; parts.size() == builder.parameters().size() && at < parts.size(); ++at)
        builder.complete(at, parts[at]);
    builder.endRow(overhead);
}

}  // namespace

Builders readCache(element root) {
    simdjson::dom::object rows;
    if (root["cache"].get(rows) != simdjson::SUCCESS) throw InputError("it has no table 'cache'");
    requireFewResults(rows.size());
    Builders builders(1);
    RunBuilder& builder = builders.front();
    readDescription(element(root), builder);
    builder.objectives = textsOf(root["objective"]);
    for (const std::string& name : textsOf(root["tune_params_keys"])) {
        const Member listed = root["tune_params"][name];
        if (!listed.is_array())
            throw InputError(fmt::format("'tune_params' has no list for '{:.100}'", name));
        std::vector<Value> values;
        for (const element value : itemsOf(listed)) values.push_back(valueOf(value));
        builder.declare(name, values);
    }
    for (const simdjson::dom::key_value_pair row : rows) {
        within([&] { return fmt::format("row '{:.200}'", row.key); },
               [&] { readCacheRow(row.key, row.value, builder); });
    }
    return builders;
}

}  // namespace hone::tuners
