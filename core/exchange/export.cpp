#include "core/exchange/export.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/exchange/csv.h"
#include "core/exchange/json_values.h"

namespace hone {
namespace {

/// The names of all runs' parameters or metrics, in order of appearance.
template <class Item>
std::vector<std::string> allNames(std::span<const Run> runs, std::vector<Item> Run::*items) {
    std::vector<std::string> names;
    for (const Run& run : runs) {
        for (const Item& item : run.*items) {
            if (std::ranges::count(names, item.name) == 0) names.push_back(item.name);
        }
    }
    return names;
}

/// For each name its position among the items; past their end where it is absent.
template <class Item>
std::vector<std::size_t> positionsOf(const std::vector<std::string>& names,
                                     const std::vector<Item>& items) {
    std::vector<std::size_t> positions;
    positions.reserve(names.size());
    for (const std::string& name : names)
        positions.push_back(std::ranges::find(items, name, &Item::name) - items.begin());
    return positions;
}

std::map<std::int64_t, std::string> messagesOf(const Store& store, const Run& run) {
    const auto failures = store.failures(run);
    return {failures.begin(), failures.end()};
}

void writeCsv(const Store& store, std::span<const Run> runs, std::ostream& out) {
    const std::vector<std::string> parameters = allNames(runs, &Run::parameters);
    const std::vector<std::string> metrics = allNames(runs, &Run::metrics);
    // A parameter keeps its name, and a column of Hone's that would clash gives way.
    const auto own = [&](const std::string& name) {
        return csvText(std::ranges::count(parameters, name) > 0 ? "hone_" + name : name);
    };
    out << own("run") << ',' << own("kernel") << ',' << own("device");
    for (const std::string& name : parameters) out << ',' << csvText(name);
    out << ',' << own("status");
    for (const std::string& name : metrics) out << ',' << own(name);
    for (const char* name : {"occupancy_limiter", "reused", "throttled", "impossible", "over_limit",
                             "label", "message"})
        out << ',' << own(name);
    out << '\n';

    for (const Run& run : runs) {
        const std::vector<std::size_t> parameterAt = positionsOf(parameters, run.parameters);
        const std::vector<std::size_t> metricAt = positionsOf(metrics, run.metrics);
        const std::map<std::int64_t, std::string> messages = messagesOf(store, run);
        const std::string lead =
            std::to_string(run.id) + ',' + csvText(run.kernel) + ',' + csvText(run.deviceName);
        store.forEachResult(run, [&](const Result& result) {
            std::string row = lead;
            for (const std::size_t at : parameterAt) {
                (row += ',') += at < run.parameters.size()
                                    ? csvValue(run.parameters[at].values[result.configuration[at]])
                                    : "";
            }
            (row += ',') += nameOf(result.status);
            for (const std::size_t at : metricAt)
                (row += ',') += at < run.metrics.size() ? csvNumber(result.metrics[at]) : "";
            (row += ',') += nameOf(result.limiter);
            for (const bool flag :
                 {result.reused, result.throttled, result.impossible, result.overLimit})
                row += flag ? ",1" : ",0";
            (row += ',') += csvText(run.label);
            (row += ',') += messages.contains(result.id) ? csvText(messages.at(result.id)) : "";
            out << row << '\n';
        });
    }
}

/// A result at a time, so that memory doesn't grow with the database.
void writeJson(const Store& store, std::span<const Run> runs, std::ostream& out) {
    out << "{\"runs\": [";
    for (const Run& run : runs) {
        std::string head = jsonText(toJson(run));
        head.pop_back();
        out << (&run != runs.data() ? ",\n" : "\n") << head << ",\"results\":[";
        const std::map<std::int64_t, std::string> messages = messagesOf(store, run);
        const char* separator = "\n";
        store.forEachResult(run, [&](const Result& result) {
            Json json = toJson(run, result);
            if (messages.contains(result.id)) json["message"] = messages.at(result.id);
            out << std::exchange(separator, ",\n") << jsonText(json);
        });
        out << "]}";
    }
    out << "]}\n";
}

}  // namespace

std::vector<std::string> exportFormats() {
    return {"csv", "json"};
}

void exportRuns(const Store& store, std::span<const Run> runs, const std::string& format,
                std::ostream& out) {
    (format == "csv" ? writeCsv : writeJson)(store, runs, out);
}

}  // namespace hone
