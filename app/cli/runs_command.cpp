#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "app/cli/sharing_commands.h"
#include "core/analysis/history.h"
#include "core/exchange/json_values.h"
#include "core/share/labels.h"

namespace hone::cli {
namespace {

void printTuningRuns(std::span<const RunListing> listings) {
    std::vector<std::vector<std::string>> rows{{"run", "started", "kernel", "device", "state",
                                                "results", "best", "commit", "label", "notes"}};
    for (const auto& [run, results, best] : listings) {
        rows.push_back({std::to_string(run.id), run.started, run.kernel, run.deviceName,
                        std::string(nameOf(run.state)), std::to_string(results),
                        std::isnan(best)
                            ? ""
                            : fmt::format("{:.4g} {}", best, run.metrics[run.objective].unit),
                        shortCommit(run.gitCommit), run.label, run.notes});
    }
    fmt::print("{}", formatTable(rows));
}

void printSuiteRuns(std::span<const SuiteRunListing> listings) {
    std::vector<std::vector<std::string>> rows{
        {"suite run", "started", "devices", "results", "commit", "label", "notes"}};
    for (const SuiteRunListing& run : listings) {
        rows.push_back({std::to_string(run.id), run.started, run.devices,
                        std::to_string(run.results), shortCommit(run.gitCommit), run.label,
                        run.notes});
    }
    fmt::print("{}", formatTable(rows));
}

Json listingsJson(std::span<const RunListing> runs, std::span<const SuiteRunListing> suiteRuns) {
    Json json{{"runs", Json::array()}, {"suite_runs", Json::array()}};
    for (const RunListing& listing : runs) {
        Json& run = json["runs"].emplace_back(toJson(listing.run));
        run["results"] = listing.results;
        run["best"] = listing.best;
    }
    for (const SuiteRunListing& run : suiteRuns) {
        json["suite_runs"].push_back({{"id", run.id},
                                      {"uuid", run.uuid},
                                      {"started", run.started},
                                      {"label", run.label},
                                      {"notes", run.notes},
                                      {"git_commit", run.gitCommit},
                                      {"devices", run.devices},
                                      {"results", run.results}});
    }
    return json;
}

}  // namespace

int runsCommand(const RunsArguments& arguments, bool json) {
    const std::vector<SuiteRunListing> suiteRuns = listSuiteRuns(arguments.database);
    std::vector<RunListing> runs = listRuns(arguments.database);
    std::ranges::reverse(runs);
    if (json) {
        fmt::print("{}\n", jsonText(listingsJson(runs, suiteRuns), 2));
        return 0;
    }
    if (runs.empty() && suiteRuns.empty()) fmt::print("It has no runs.\n");
    if (!runs.empty()) printTuningRuns(runs);
    if (!runs.empty() && !suiteRuns.empty()) fmt::print("\n");
    if (!suiteRuns.empty()) printSuiteRuns(suiteRuns);
    return 0;
}

int labelCommand(const LabelArguments& arguments) {
    if (!arguments.run && !arguments.suiteRun)
        throw InputError("name the run with --run or --suite-run; `hone runs` lists them");
    if (!arguments.label && !arguments.notes) throw InputError("give --label, --notes or both");
    relabelRun(arguments.database, arguments.run ? RunKind::Tuning : RunKind::Suite,
               arguments.run.value_or(arguments.suiteRun.value_or(0)),
               {arguments.label, arguments.notes});
    return 0;
}

}  // namespace hone::cli
