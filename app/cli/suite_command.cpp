#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "app/cli/progress_bar.h"
#include "app/cli/suite_command.h"
#include "app/cli/suite_tables.h"
#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/report/subject.h"
#include "core/suite/ceilings.h"
#include "core/suite/compile_suite.h"
#include "core/suite/suite_json.h"
#include "core/suite/winners.h"

namespace hone::cli {
namespace {

class SuiteProgress final : public SuiteObserver {
public:
    void progressed(std::size_t done, std::size_t total, const std::string& doing) override {
        m_bar.show(fmt::format("{}/{}  {}", done, total, doing),
                   total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0,
                   m_clock.elapsed());
    }
    void noted(const std::string& note) override { m_bar.noted(note); }

private:
    ProgressBar m_bar;
    Stopwatch m_clock;
};

void saveOwnWinners(std::span<const SuiteEntry> entries, const std::filesystem::path& database,
                    const std::filesystem::path& file) {
    std::vector<Winner> winners = storedWinners(database);
    std::erase_if(winners, [&](const Winner& winner) {
        return std::ranges::none_of(
            entries, [&](const SuiteEntry& entry) { return entry.kernel.name == winner.kernel; });
    });
    saveWinners(std::move(winners), file);
}

int printPlan(std::span<const SuiteEntry> entries, bool json) {
    std::vector<SuiteResult> planned;
    Json list = Json::array();
    for (const SuiteEntry& entry : entries) {
        list.push_back(toJson(planned.emplace_back(SuiteResult{
            .kernel = entry.fullName, .variant = entry.variant, .workload = workloadOf(entry)})));
        list.back().erase("device");
    }
    fmt::print("{}", json ? jsonText(list) + "\n" : formatPlan(planned));
    return 0;
}

int exitStatusOf(std::span<const SuiteResult> results) {
    return !results.empty() && std::ranges::count(results, Status::Ok, &SuiteResult::status) ==
                                   std::ssize(results)
               ? 0
               : exitFailed;
}

int printCompiled(std::span<const SuiteResult> results, bool json) {
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows;
    for (const SuiteResult& result : results) {
        list.push_back(toJson(SuiteLine{result}));
        rows.push_back({result.kernel, result.variant,
                        result.status == Status::Ok ? "compiled" : result.message});
    }
    fmt::print("{}", json ? jsonText(list) + "\n" : formatTable(rows));
    return exitStatusOf(results);
}

int printKernels(std::span<const SuiteKernel> kernels, bool json) {
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows{{"kernel", "features", "variants"}};
    for (const SuiteKernel& kernel : kernels) {
        list.push_back({{"kernel", kernel.fullName},
                        {"group", kernel.group},
                        {"features", kernel.features},
                        {"variants", kernel.variants},
                        {"project", kernel.project.string()}});
        rows.push_back({kernel.fullName, join(kernel.features, ", "), join(kernel.variants, ", ")});
    }
    fmt::print("{}", json ? jsonText(list) + "\n" : formatTable(rows));
    return 0;
}

}  // namespace

int suiteCommand(const SuiteArguments& given, bool json) {
    SuiteArguments arguments = given;
    SuiteOptions& options = arguments.options;
    if (arguments.list) return printKernels(listSuite(arguments.selection.projects), json);
    if (options.database.empty()) options.database = defaultDatabase(arguments.selection);
    SuiteBaseline baseline = readSuiteBaseline(arguments.baseline, options.database);
    SuiteRun run;
    if (arguments.show) {
        run = storedSuiteRun(options.database, *arguments.show);
    } else {
        const std::vector<SuiteEntry> entries = loadSuite(arguments.selection);
        if (arguments.dryRun) return printPlan(entries, json);
        if (!arguments.target.empty())
            return printCompiled(compileSuite(entries, arguments.target, interruptibleControl()),
                                 json);
        options.devices =
            arguments.slurm ? slurmDevices(Language::Portable) : chooseDevices(options.devices);
        options.share |= arguments.slurm;
        if (arguments.time)
            arguments.tuning.timeBudget = parseDuration(*arguments.time, {"--time"});
        if (arguments.tune) options.tuning = arguments.tuning;
        for (const std::string& device : options.devices) {
            if (arguments.newCeilings) measureCeilings(device, interruptibleControl());
        }
        SuiteProgress progress;
        run = runSuite(entries, options, progress, interruptibleControl());
        if (!arguments.winners.empty())
            saveOwnWinners(entries, options.database, arguments.winners);
    }

    if (arguments.baseline.empty()) baseline = defaultBaseline(run);
    const std::vector<SuiteLine> lines = reportSuite(run, baseline);
    if (!arguments.baseline.empty() && meanSpeedUps(run, lines).empty())
        fmt::print(stderr, "note: no result has a counterpart in the baseline '{}'\n",
                   nameOf(baseline));
    if (!arguments.csv.empty()) {
        create_directories(arguments.csv);
        for (const auto& [name, content] : suiteCsvFiles(run, baseline))
            writeFile(arguments.csv / name, content);
    }
    if (json) {
        Json list = Json::array();
        for (const SuiteLine& line : lines) list.push_back(toJson(line));
        fmt::print("{}\n", jsonText(list));
    } else if (run.id != 0) {
        fmt::print("{}Results are in {}, as suite run {}.\n", formatReport(run, lines, baseline),
                   options.database.string(), run.id);
    }
    for (const std::string& failure : run.failures) fmt::print(stderr, "{}\n", failure);
    return run.failures.empty() ? exitStatusOf(run.results) : exitFailed;
}

}  // namespace hone::cli
