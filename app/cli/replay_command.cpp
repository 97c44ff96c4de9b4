#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "core/base/parallel.h"
#include "core/exchange/json_values.h"
#include "core/exchange/run_selection.h"
#include "core/import/result_file.h"
#include "core/search/replay.h"
#include "core/space/configuration_map.h"
#include "core/store/store.h"

namespace hone::cli {
namespace {

/// Milliseconds in the order tried; infinite for a failure.
using TimesTried = std::vector<double>;

double millisecondsOf(const Costs& costs) {
    return costs.empty() ? INFINITY : costs.front();
}

Observation timeObserved(const Run& run, const Result& result) {
    const double time = result.metrics[metric::Time];
    return {result.configuration, costOf(run, result) && time > 0 ? Costs{time} : Costs()};
}

Recording recordingOfRun(const std::string& file, std::optional<std::int64_t> number) {
    const Store store(file);
    const Run run = fullestRun(store, selectRuns(store, {.run = number}, file));
    Recording recording{run.parameters};
    store.forEachResult(
        run, [&](const Result& result) { recording.results.push_back(timeObserved(run, result)); });
    return recording;
}

Recording recordingOfFile(const std::string& file) {
    const ResultFile read = readResultFile(file);
    const ImportedRun& fullest = *std::ranges::max_element(
        read.runs, {}, [](const ImportedRun& one) { return one.records.size(); });
    Recording recording{fullest.run.parameters};
    for (const Record& record : fullest.records)
        recording.results.push_back(timeObserved(fullest.run, record.result));
    return recording;
}

Recording openRecording(const std::string& file, std::optional<std::int64_t> run = {}) {
    std::string start;
    std::ifstream(file) >> std::setw(7) >> start;
    const bool isDatabase = start == "SQLite";
    Recording recording = isDatabase ? recordingOfRun(file, run) : recordingOfFile(file);
    if (run && !isDatabase)
        throw InputError({file}, "--run is for a Hone database, and this is another tuner's file");
    if (std::ranges::all_of(recording.results, &Costs::empty, &Observation::costs))
        throw InputError({file}, "it has no configuration with a time");
    return recording;
}

Prior openPrior(const std::string& file, const std::vector<Parameter>& parameters) {
    const Recording earlier = openRecording(file);
    const ConfigurationMap map(earlier.parameters, parameters);
    Prior prior;
    for (const auto& [configuration, costs] : earlier.results) {
        if (auto mapped = map(configuration)) prior.push_back({std::move(*mapped), costs});
    }
    const auto shared = std::ranges::find_first_of(parameters, earlier.parameters, {},
                                                   &Parameter::name, &Parameter::name);
    if (prior.empty() || shared == parameters.end())
        throw InputError({file}, "none of its configurations is in the space that is replayed");
    return prior;
}

/// The median of `figure` over the runs; the worse one of two in the middle.
template <class Figure>
double medianOver(const std::vector<TimesTried>& runs, Figure figure) {
    std::vector<double> figures(runs.size());
    std::ranges::transform(runs, figures.begin(), figure);
    std::ranges::sort(figures);
    return figures[figures.size() / 2];
}

/// `until` is the percentage of the optimum's speed at which the runs ended.
void printReplaySummary(const std::vector<TimesTried>& runs, double optimum, double until) {
    std::vector<std::vector<std::string>> rows{
        {"Share of its speed", "Tries (median)", "Runs that got there"}};
    for (const double share : {0.8, 0.9, 0.95, 0.99, 1.0}) {
        if (share > until / 100) break;
        const auto triesIn = [&](const TimesTried& times) -> double {
            const auto hit =
                std::ranges::find_if(times, [&](double time) { return optimum / time >= share; });
            return hit == times.end() ? INFINITY : hit - times.begin() + 1.0;
        };
        const double tries = medianOver(runs, triesIn);
        const auto reached = std::ranges::count_if(
            runs, [&](const TimesTried& times) { return std::isfinite(triesIn(times)); });
        rows.push_back({fmt::format("{:.0f}%", 100 * share),
                        std::isfinite(tries) ? fmt::format("{}", tries) : "-",
                        fmt::format("{} of {}", reached, runs.size())});
    }
    fmt::print("{}In the median, a run ended after {} tries, at {:.1f}% of the optimum's speed.\n",
               formatTable(rows),
               medianOver(runs, [](const TimesTried& times) { return times.size(); }),
               100 * optimum / medianOver(runs, std::ranges::min));
}

}  // namespace

int replayCommand(const ReplayArguments& arguments, bool json) {
    const Recording recording = openRecording(arguments.results, arguments.run);
    const Replay replay(recording);
    const Observation best = std::ranges::min(recording.results, {}, [](const Observation& result) {
        return millisecondsOf(result.costs);
    });
    const double optimum = best.costs.front();

    SearchOptions options{.strategy = arguments.strategy, .inFlight = arguments.inFlight};
    if (!arguments.noBudget) options.budget = arguments.budget.value_or(openEnded);
    for (const std::string& file : arguments.priors)
        options.priors.push_back(openPrior(file, recording.parameters));
    const auto enough = [&](const Costs& costs) {
        return arguments.until && optimum / millisecondsOf(costs) >= *arguments.until / 100;
    };
    std::vector<TimesTried> runs(arguments.seeds);
    parallelFor(runs.size(), 1, [&](std::size_t seed, std::size_t /*last*/) {
        SearchOptions seeded = options;
        seeded.seed = seed;
        for (const Observation& result : replay.run(std::move(seeded), enough))
            runs[seed].push_back(millisecondsOf(result.costs));
    });

    if (json) {
        Json report{{"configurations", static_cast<std::uint64_t>(replay.space().size().value)},
                    {"optimum_ms", optimum}};
        // Infinity is written as null.
        for (const TimesTried& times : runs) report["runs"].push_back({{"times_ms", times}});
        fmt::print("{}\n", jsonText(report));
    } else {
        fmt::print("Of {} configurations, the optimum takes {}: {}\n", replay.space().size().text(),
                   formatMilliseconds(optimum), describe(recording.parameters, best.configuration));
        printReplaySummary(runs, optimum, arguments.until.value_or(100));
    }
    return 0;
}

}  // namespace hone::cli
