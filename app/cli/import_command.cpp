#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/exchange_commands.h"
#include "core/exchange/json_values.h"
#include "core/import/import_results.h"
#include "core/import/t1_project.h"

namespace hone::cli {
namespace {

int convertT1Command(const ImportArguments& arguments, bool json) {
    if (arguments.files.size() > 1 || !arguments.database.empty() || !arguments.kernel.empty() ||
        !arguments.device.empty() || !arguments.problemSize.empty() ||
        !arguments.maximize.empty() || !arguments.changesProblem.empty())
        throw InputError("a T1 file becomes a project; import it by itself, with no option but -o");
    const auto [project, kernel, notes] = convertT1(arguments.files.front(), arguments.output);
    if (json) {
        fmt::print("{}\n",
                   jsonText({{"project", project.string()}, {"kernel", kernel}, {"notes", notes}}));
        return 0;
    }
    fmt::print("Wrote {} for {}.\n", project.string(), kernel);
    for (const std::string& note : notes) fmt::print("  {}\n", note);
    return 0;
}

Json importJson(const ImportedFile& file) {
    Json runs = Json::array();
    for (const ImportOutcome& outcome : file.runs) {
        Json& run = runs.emplace_back(toJson(outcome.run));
        run["added"] = outcome.added;
        run["results"] = outcome.results;
        run["failed"] = outcome.failed;
        run["best"] = outcome.best ? toJson(outcome.run, *outcome.best) : Json();
    }
    return {{"file", file.path.string()},
            {"format", file.format},
            {"runs", runs},
            {"notes", file.notes}};
}

void printImport(const ImportedFile& file) {
    fmt::print("{}: {}\n", file.path.string(), file.format);
    for (const auto& [run, added, results, failed, best] : file.runs) {
        fmt::print("  Run {}{}: {} on {}{}{}; {} results, {} failed\n", run.id,
                   added ? "" : " (there already)", run.kernel, run.deviceName,
                   run.problemSize.empty() ? "" : ", size ", fmt::join(run.problemSize, " x "),
                   results, failed);
        if (!best) continue;
        const Metric& objective = run.metrics[run.objective];
        const double value = best->metrics[run.objective];
        fmt::print("    Best: {} with {}\n",
                   run.objective == metric::Time
                       ? formatMilliseconds(value)
                       : fmt::format("{} = {:.6g}", objective.name, value),
                   describe(run.parameters, best->configuration));
    }
    for (const std::string& note : file.notes) fmt::print("  {}\n", note);
}

}  // namespace

int importCommand(const ImportArguments& arguments, bool json) {
    const std::vector<std::filesystem::path> files(arguments.files.begin(), arguments.files.end());
    if (std::ranges::any_of(files, isT1File)) return convertT1Command(arguments, json);
    if (!arguments.output.empty())
        throw InputError({files.front()},
                         "it is not a T1 file, which -o is for; results go to --db");
    if (arguments.database.empty())
        throw InputError("results need a database to go to; name it with --db NAME.hone.db");
    if (arguments.problemSize.size() > 3) throw InputError("a problem size has at most three axes");
    const std::vector<ImportedFile> imported =
        importResults(files, arguments.database,
                      {arguments.kernel, arguments.device, arguments.problemSize,
                       arguments.maximize, arguments.changesProblem});
    if (!json) {
        std::ranges::for_each(imported, printImport);
        return 0;
    }
    Json report{{"database", arguments.database}};
    for (const ImportedFile& file : imported) report["files"].push_back(importJson(file));
    fmt::print("{}\n", jsonText(report));
    return 0;
}

}  // namespace hone::cli
