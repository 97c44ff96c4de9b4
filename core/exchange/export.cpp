#include "core/exchange/export.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/output_file.h"
#include "core/exchange/csv.h"
#include "core/exchange/json_values.h"
#include "core/exchange/run_selection.h"
#include "core/export/writers.h"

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
        const auto failures = store.failures(run);
        const std::map<std::int64_t, std::string> messages(failures.begin(), failures.end());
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

/// A result at a time, since the whole would take gigabytes as a tree.
void writeJson(const Store& store, std::span<const Run> runs, std::ostream& out) {
    out << "{\"runs\": [";
    for (const Run& run : runs) {
        std::string head = jsonText(toJson(run));
        head.pop_back();
        out << (&run != runs.data() ? ",\n" : "\n") << head << ",\"results\":[";
        // Of a live run, results that arrive from here on would lack their activities.
        const ResultSpan known{.count = static_cast<std::int64_t>(store.resultCount(run))};
        std::map<std::int64_t, std::map<std::string, double>> spent;
        for (const Activity& activity : store.activities(run))
            spent[activity.result][activity.kind] += activity.seconds;
        const char* separator = "\n";
        store.forEachResult(
            run,
            [&](const Result& result) {
                Json json = toJson(run, result);
                const ResultDetail detail = store.detail(result.id);
                if (result.status != Status::Ok) json["message"] = detail.message;
                json["samples_ms"] = detail.samples;
                const auto own = spent.find(result.id);
                json["spent_s"] = own != spent.end() ? Json(own->second) : Json::object();
                out << std::exchange(separator, ",\n") << jsonText(json);
            },
            known);
        out << "]}";
    }
    out << "]}\n";
}

/// The run to write where a format holds only one.
Run onlyRun(const Store& store, std::span<const Run> runs, std::vector<std::string>& notes) {
    Run run = fullestRun(store, runs);
    if (runs.size() > 1) {
        notes.push_back(fmt::format(
            "This format holds one run. It is run {}, which has the most results; --run chooses.",
            run.id));
    }
    return run;
}

}  // namespace

std::vector<std::string> exportFormats() {
    return {"csv", "json", "t4", "cache", "wisdom", "header"};
}

std::string exportExtension(const std::string& format) {
    return format == "header" ? ".h" : format == "t4" || format == "cache" ? ".json" : "." + format;
}

std::vector<std::string> exportRuns(const Store& store, std::span<const Run> runs,
                                    const std::string& format, std::ostream& out) {
    std::vector<std::string> notes;
    if (format == "csv" || format == "json") {
        (format == "csv" ? writeCsv : writeJson)(store, runs, out);
        return notes;
    }
    requireOneKernel(runs);
    if (format == "t4" || format == "cache") {
        (format == "t4" ? writeT4 : writeCache)(store, onlyRun(store, runs, notes), out);
    } else {
        (format == "wisdom" ? writeWisdom : writeHeader)(store, runs, out, notes);
    }
    return notes;
}

std::vector<std::string> exportRuns(const Store& store, std::span<const Run> runs,
                                    const std::string& format, const std::filesystem::path& file) {
    std::vector<std::string> notes;
    streamToFile(file, [&](std::ostream& out) { notes = exportRuns(store, runs, format, out); });
    return notes;
}

}  // namespace hone
