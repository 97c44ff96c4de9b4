#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/exchange/csv.h"
#include "core/suite/suite_json.h"

namespace hone {
namespace {

using Cells = std::vector<std::string>;

/// RAJAPerf's way: padded, with " , " between the cells.
std::string paddedCsv(const std::vector<Cells>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Cells& row : rows) {
        for (std::size_t at = 0; at < row.size(); ++at)
            widths[at] = std::max(widths[at], row[at].size());
    }
    std::string text;
    for (const Cells& row : rows) {
        text += fmt::format("{:<{}}", row[0], widths[0]);
        for (std::size_t at = 1; at < row.size(); ++at)
            text += fmt::format(" , {:>{}}", row[at], widths[at]);
        text += '\n';
    }
    return text;
}

/// Its kernel, with the size where the run has several.
std::string rowName(const SuiteRun& run, const SuiteResult& result) {
    const bool several = std::ranges::any_of(run.results, [&](const SuiteResult& other) {
        return other.kernel == result.kernel &&
               std::abs(other.workload.targetSize - result.workload.targetSize) > 0;
    });
    return csvText(several ? fmt::format("{}@{:.0f}", result.kernel, result.workload.targetSize)
                           : result.kernel);
}

std::size_t placeOf(Cells& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    return std::ranges::find(names, name) - names.begin();
}

/// A row for each kernel, and a column for each series.
std::string matrixCsv(const SuiteRun& run, std::span<const SuiteLine> lines,
                      const std::string& title, int decimals, double (*cell)(const SuiteLine&)) {
    Cells header{"Kernel"};
    Cells kernels;
    std::map<std::pair<std::size_t, std::size_t>, double> values;
    for (const SuiteLine& line : lines)
        values[{placeOf(kernels, rowName(run, line.result)),
                placeOf(header, csvText(seriesOf(run, line.result)))}] = cell(line);
    std::vector<Cells> rows{header};
    for (const std::string& kernel : kernels)
        rows.emplace_back(header.size(), "Not run").front() = kernel;
    for (const auto& [place, value] : values) {
        if (!std::isnan(value))
            rows[place.first + 1][place.second] = fmt::format("{:.{}f}", value, decimals);
    }
    std::string text = csvText(title);
    for (std::size_t at = 1; at < header.size(); ++at) text += " , ";
    return text + "\n" + paddedCsv(rows);
}

std::string kernelsCsv(const SuiteRun& run) {
    std::vector<Cells> rows{{"Kernels", "Problem size", "Reps", "Iterations/rep", "Kernels/rep",
                             "Bytes/rep", "FLOPS/rep"}};
    Cells kernels;
    for (const SuiteResult& result : run.results) {
        if (placeOf(kernels, rowName(run, result)) + 1 < rows.size()) continue;
        const Workload& work = result.workload;
        Cells& row = rows.emplace_back(Cells{kernels.back()});
        for (const double number : {work.size, work.reps, work.iterations, work.declaredLaunches,
                                    work.declaredBytes, work.declaredFlops})
            row.push_back(std::isnan(number) ? "" : fmt::format("{:.0f}", number));
    }
    return paddedCsv(rows);
}

std::string resultsCsv(std::span<const SuiteLine> lines) {
    std::string text;
    for (const SuiteLine& line : lines) {
        Json json = toJson(line);
        json.erase("steps");
        Cells keys;
        Cells cells;
        for (const auto& [key, value] : json.items()) {
            keys.push_back(key);
            cells.push_back(value.is_number_float() ? csvNumber(value)
                                                    : csvValue(valueFromJson(value)));
        }
        text += (text.empty() ? join(keys, ",") + "\n" : "") + join(cells, ",") + "\n";
    }
    return text;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> suiteCsvFiles(const SuiteRun& run,
                                                               const SuiteBaseline& baseline) {
    const std::vector<SuiteLine> lines = reportSuite(run, baseline);
    return {{"results.csv", resultsCsv(lines)},
            {"timing.csv", matrixCsv(run, lines, "Mean Runtime Report (sec.)", 6,
                                     [](const SuiteLine& line) {
                                         return line.time.value * line.result.workload.reps / 1e3;
                                     })},
            {"speedup.csv",
             matrixCsv(run, lines, "Speedup Report (T_ref/T_var): ref var = " + nameOf(baseline), 3,
                       [](const SuiteLine& line) { return line.speedUp; })},
            {"kernels.csv", kernelsCsv(run)}};
}

}  // namespace hone
