#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/exchange/tuner_terms.h"
#include "core/import/readers.h"

namespace hone::tuners {
namespace {

void readInvalidity(element row, RunBuilder& builder) {
    const std::string_view word = textOf(row["invalidity"]);
    if (word == t4BrokenConstraint) return builder.breakConstraint("it breaks a constraint");
    const auto* found = std::ranges::find(t4Invalidities, word);
    if (found == t4Invalidities.end())
        throw InputError(fmt::format("its 'invalidity' is '{:.100}', which T4 doesn't know", word));
    if (found == t4Invalidities.begin()) return;
    builder.fail(static_cast<Status>(found - t4Invalidities.begin()),
                 fmt::format("its invalidity is '{}'", word));
    readOwnFailure(row, builder);
}

/// `unit` is the file's unit of time, in milliseconds.
void readT4Row(element row, double unit, RunBuilder& builder) {
    simdjson::dom::object configuration;
    if (row["configuration"].get(configuration) != simdjson::SUCCESS)
        throw InputError("it has no table 'configuration'");
    Record& record = builder.beginRow();
    for (const auto [name, value] : configuration) builder.set(name, valueOf(value));
    readInvalidity(row, builder);

    const Member times = row["times"];
    const std::vector<float>& samples = record.detail.samples = samplesOf(times["runtimes"], unit);
    bool timed = false;
    for (const element measurement : itemsOf(row["measurements"])) {
        const std::string_view name = textOf(measurement["name"]);
        const std::string_view ownUnit = textOf(measurement["unit"]);
        const bool isTime = name == "time" || name == "TotalDuration";
        timed |= isTime;
        const double value = isTime ? timeOf(measurement["value"]) : numberOf(measurement["value"]);
        if (std::isnan(value)) continue;
        if (isTime) {
            builder.measure(name,
                            value * (ownUnit.empty() ? unit : timeUnitOf(measurement["unit"])));
        } else {
            builder.measure(name, value, ownUnit);
        }
    }
    if (!timed && !samples.empty()) {
        record.result.metrics[metric::Time] = std::accumulate(samples.begin(), samples.end(), 0.0) /
                                              static_cast<double>(samples.size());
    }

    // The schema's spelling, and Kernel Tuner's.
    record.result.metrics[metric::CompileTime] =
        unit * std::fmax(numberOf(times["compilation_time"]), numberOf(times["compilation"]));
    double overhead = std::fmax(unit * numberOf(times["benchmark"]),
                                std::accumulate(samples.begin(), samples.end(), 0.0));
    for (const char* part : {"framework", "search_algorithm", "validation"})
        overhead += unit * std::fmax(numberOf(times[part]), 0);
    if (builder.objectives.empty()) builder.objectives = textsOf(row["objectives"]);
    if (builder.started.empty()) builder.started = textOf(row["timestamp"]);
    builder.endRow(overhead);
}

}  // namespace

Builders readT4(element root) {
    Builders builders(1);
    RunBuilder& builder = builders.front();
    const Member metadata = root["metadata"];
    readDescription(metadata, builder);
    if (builder.description.deviceName.empty())
        builder.description.deviceName = textOf(metadata["device"]);
    const double unit = timeUnitOf(metadata["timeunit"]);
    for (std::size_t number = 0; const element row : resultsOf(root["results"])) {
        ++number;
        within([&] { return fmt::format("result {}", number); },
               [&] { readT4Row(row, unit, builder); });
    }
    return builders;
}

}  // namespace hone::tuners
