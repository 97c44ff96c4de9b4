#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/import/readers.h"

namespace hone::tuners {
namespace {

Status kttStatus(std::string_view word) {
    if (word == "Ok") return Status::Ok;
    if (word == "ValidationFailed") return Status::Wrong;
    if (word == "CompilationFailed") return Status::CompileError;
    if (word == "ComputationFailed" || word == "DeviceLimitsExceeded") return Status::LaunchError;
    throw InputError(fmt::format("its 'Status' is '{:.100}', which KTT doesn't write", word));
}

/// Several launches get the worst figures among them, as a sequence of Hone's does.
void readKttResources(const Member& data, std::vector<double>& metrics) {
    for (const auto& [index, name] : {std::pair{metric::Registers, "RegistersCount"},
                                      std::pair{metric::SharedBytes, "LocalMemorySize"},
                                      std::pair{metric::SpillBytes, "PrivateMemorySize"}})
        metrics[index] = std::fmax(metrics[index], numberOf(data[name]));
    metrics[metric::MaxBlockSize] =
        std::fmin(metrics[metric::MaxBlockSize], numberOf(data["MaxWorkGroupSize"]));
}

void readKttLaunches(const std::vector<element>& launches, Record& record, RunBuilder& builder) {
    double joules = launches.empty() ? unknown : 0;
    for (const element launch : launches) {
        readKttResources(launch["CompilationData"], record.result.metrics);
        joules += numberOf(launch["EnergyConsumption"]);
        const std::string prefix =
            launches.size() > 1 ? fmt::format("{}.", textOf(launch["KernelFunction"])) : "";
        for (const element counter : itemsOf(launch["ProfilingData"]["Counters"])) {
            const std::string name = prefix + std::string(textOf(counter["Name"]));
            const double value = numberOf(counter["Value"]);
            if (std::isnan(value)) continue;
            builder.measure(name, value);
            record.detail.counters[name] = value;
        }
    }
    std::vector<double>& metrics = record.result.metrics;
    metrics[metric::Energy] = 1e3 * joules;
    metrics[metric::Power] = metrics[metric::Energy] / metrics[metric::Time];
}

void readKttRow(element row, double unit, RunBuilder& builder) {
    Record& record = builder.beginRow();
    for (const element pair : itemsOf(row["Configuration"])) {
        element value;
        if (pair["Value"].get(value) == simdjson::SUCCESS)
            builder.set(textOf(pair["Name"]), valueOf(value));
    }
    const std::string_view word = textOf(row["Status"]);
    if (const Status status = kttStatus(word); status != Status::Ok) builder.fail(status, word);
    const double time = unit * timeOf(row["TotalDuration"]);
    builder.measure("time", time);
    readKttLaunches(itemsOf(row["ComputationResults"]), record, builder);
    builder.endRow(time + unit * std::fmax(numberOf(row["TotalOverhead"]), 0));
}

}  // namespace

Builders readKtt(element root) {
    const Member metadata = root["Metadata"];
    const double unit = timeUnitOf(metadata["TimeUnit"]);
    Builders builders;
    std::map<std::string_view, RunBuilder*> byKernel;
    for (std::size_t number = 0; const element row : resultsOf(root["Results"])) {
        const std::string_view kernel = textOf(row["KernelName"]);
        RunBuilder*& builder = byKernel[kernel];
        if (builder == nullptr) {
            builder = &addRun(builders);
            builder->description = {std::string(kernel), std::string(textOf(metadata["Device"]))};
            builder->started = textOf(metadata["Timestamp"]);
        }
        ++number;
        within([&] { return fmt::format("result {}", number); },
               [&] { readKttRow(row, unit, *builder); });
    }
    return builders;
}

}  // namespace hone::tuners
