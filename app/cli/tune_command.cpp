#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "app/cli/common.h"
#include "app/cli/progress_bar.h"
#include "app/cli/summary.h"
#include "core/base/files.h"
#include "core/exchange/csv.h"
#include "core/exchange/json_values.h"
#include "core/project/load.h"
#include "core/schedule/each_device.h"
#include "core/space/space.h"

namespace hone::cli {
namespace {

Json summaryJson(const Summary& summary) {
    const Run& run = summary.run;
    Json json{{"best", summary.winners.empty() ? Json() : toJson(run, summary.winners.front())},
              {"counts", Json::object()},
              {"reused", summary.reused},
              {"seconds", run.seconds},
              {"run", run.id != 0 ? toJson(run) : Json()},
              {"ending", summary.ending},
              {"notes", summary.notes},
              {"steps", toJson(summary.steps)},
              {"winners", Json::array()},
              {"finalists", Json::array()},
              {"failures", Json::array()}};
    for (std::size_t at = 0; at < summary.counts.size(); ++at) {
        if (summary.counts[at] > 0)
            json["counts"][std::string(statusNames.at(at))] = summary.counts[at];
    }
    for (const Result& winner : summary.winners) json["winners"].push_back(toJson(run, winner));
    for (const Result& result : summary.front) json["front"].push_back(toJson(run, result));
    for (const Finalist& finalist : summary.finalists) {
        json["finalists"].push_back(
            {{"parameters", toJson(run.parameters, finalist.result.configuration)},
             {"cold_ms", finalist.cold.value},
             {"cold_error_ms", finalist.cold.error},
             {"warm_ms", finalist.warm.value},
             {"warm_error_ms", finalist.warm.error},
             {"winner", finalist.winner},
             {"tied", finalist.tied},
             {"default", finalist.isDefault}});
    }
    for (const auto& [result, detail] : summary.failures) {
        json["failures"].push_back({{"parameters", toJson(run.parameters, result.configuration)},
                                    {"status", nameOf(result.status)},
                                    {"message", detail.message}});
    }
    return json;
}

std::vector<Configuration> listedConfigurations(const Kernel& kernel, const std::string& file) {
    std::vector<Configuration> listed = readConfigurations(readFile(file), kernel.parameters, file);
    const Space space(kernel.parameters, kernel.constraints, kernel.constants);
    std::set<Configuration> seen;
    std::erase_if(listed, [&](const Configuration& configuration) {
        return !seen.insert(configuration).second;
    });
    for (const Configuration& configuration : listed) {
        if (!space.contains(configuration))
            throw InputError({file},
                             describe(kernel.parameters, configuration) + " breaks a constraint");
    }
    return listed;
}

/// What came of one device.
struct Report {
    Json json;
    std::string text;
    bool succeeded = false;
};

Report reportOf(const Summary& summary, const TuneOptions& options) {
    return {summaryJson(summary),
            summary.run.id != 0 ? formatSummary(summary, options.database) : "",
            !summary.winners.empty()};
}

Report reportOf(const SweepSummary& sweep, const TuneOptions& options) {
    Report report = reportOf(sweep.points.front().search, options);
    report.text.clear();
    for (const SweepPoint& point : sweep.points) {
        const Run& run = point.search.run;
        Report part = reportOf(point.search, options);
        part.json["best"] = point.best ? toJson(run, *point.best) : Json();
        part.json["overall"] = point.overall ? toJson(run, *point.overall) : Json();
        report.json["sweep"].push_back(part.json);
        report.text += (report.text.empty() ? "" : "\n") + part.text;
    }
    report.json["best"] = report.json["sweep"][0]["overall"];
    report.json["slowdown"] = sweep.slowdown;
    report.text += formatSweep(sweep);
    report.succeeded = sweep.overall.has_value();
    return report;
}

/// One device's failure doesn't hide what the others found. Raises `status` to suit it.
Report reportOf(const std::exception_ptr& failure, const std::string& device, int& status) {
    try {
        std::rethrow_exception(failure);
    } catch (const Error& error) {
        if (dynamic_cast<const InputError*>(&error) != nullptr) status = exitBadInput;
        Report report{summaryJson({}), fmt::format("{} failed: {}\n", device, error.what())};
        report.json["error"] = error.what();
        return report;
    }
}

}  // namespace

int tuneCommand(const TuneArguments& arguments, bool json) {
    const Kernel kernel = openKernel(arguments.project);
    // Runs that differ in their constants must be easy to tell apart.
    std::vector<std::string> label = arguments.project.constants;
    if (!arguments.label.empty()) label.insert(label.begin(), arguments.label);
    TuneOptions options{.database = arguments.database.empty()
                                        ? defaultDatabase(kernel.projectPath).string()
                                        : arguments.database,
                        .strategy = arguments.strategy,
                        .budget = arguments.budget,
                        .seed = arguments.seed,
                        .check = !arguments.noCheck,
                        .reuse = !arguments.fresh,
                        .allowClockChanges = arguments.project.allowClockChanges,
                        .label = join(label, ", "),
                        .notes = arguments.notes};
    if (arguments.time) options.timeBudget = parseDuration(*arguments.time, {"--time"});
    if (!arguments.configurations.empty())
        options.configurations = listedConfigurations(kernel, arguments.configurations);

    std::vector<SweepSize> sizes;
    if (!arguments.sweep.empty()) {
        const auto [name, values] = splitSetting(arguments.sweep, "--sweep");
        sizes = loadSweep(arguments.project.file, loadOptions(arguments.project), name,
                          Expression(values, {"--sweep"}));
    }

    std::vector<std::string> devices = arguments.slurm
                                           ? slurmDevices(kernel.program.source->language)
                                           : chooseDevices(arguments.devices);
    if (arguments.share || arguments.slurm) {
        if (!arguments.slurm && devices.size() < 2)
            throw InputError("--share needs two or more --device options");
        options.sharedWith.assign(devices.begin() + 1, devices.end());
        devices.resize(1);
    }
    Control& control = interruptibleControl();
    std::vector<Report> reports(devices.size());
    const std::vector<std::exception_ptr> failures =
        onEachDevice(devices, control, [&](std::size_t at) {
            TuneOptions own = options;
            own.device = devices[at];
            ProgressBar bar(devices.size() > 1 ? own.device : "");
            reports[at] = sizes.empty() ? reportOf(tune(kernel, own, bar, control), own)
                                        : reportOf(sweep(sizes, own, bar, control), own);
        });

    Json all = Json::array();
    int status = 0;
    for (std::size_t at = 0; at < devices.size(); ++at) {
        Report& report = reports[at];
        if (failures[at] && devices.size() == 1) std::rethrow_exception(failures[at]);
        if (failures[at]) report = reportOf(failures[at], devices[at], status);
        if (!report.succeeded) status = std::max(status, exitFailed);
        all.push_back(report.json);
        if (!json || !report.succeeded)
            fmt::print(json || failures[at] ? stderr : stdout, "{}{}", at > 0 ? "\n" : "",
                       report.text);
    }
    if (json) {
        Json first = all.front();
        if (all.size() > 1) first["devices"] = all;
        fmt::print("{}\n", jsonText(first));
    }
    return status;
}

}  // namespace hone::cli
