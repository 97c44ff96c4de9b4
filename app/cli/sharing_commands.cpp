#include "app/cli/sharing_commands.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "core/exchange/json_values.h"
#include "core/share/pack.h"
#include "core/share/restore.h"

namespace hone::cli {
namespace {

Json mergeJson(const MergeReport& report) {
    Json json = Json::object();
    for (const auto& [table, counts] : report) {
        json[table] = {
            {"added", counts.added}, {"updated", counts.updated}, {"present", counts.present}};
    }
    return json;
}

void printOutcome(const std::vector<std::string>& notes, const std::string& text) {
    for (const std::string& note : notes) fmt::print(stderr, "note: {}\n", note);
    fmt::print("{}\n", text);
}

}  // namespace

int mergeCommand(const MergeArguments& arguments, bool json) {
    const std::vector<std::filesystem::path> sources(arguments.sources.begin(),
                                                     arguments.sources.end());
    const MergeReport report = mergeDatabases(sources, arguments.database);
    printOutcome({}, json ? jsonText(mergeJson(report), 2)
                          : arguments.database + ": " + describeMerge(report));
    return 0;
}

int restoreCommand(const RestoreArguments& arguments, bool json) {
    const Restored restored = restoreProject(arguments.database, arguments.run, arguments.folder);
    const std::optional<Run>& run = restored.run;
    const Json outcome{{"project", restored.project},
                       {"run", run ? Json(run->id) : Json()},
                       {"files", restored.files},
                       {"missing", restored.missing},
                       {"database", restored.database.empty() ? Json() : Json(restored.database)},
                       {"command", repeatCommand(restored)}};
    const std::string text =
        fmt::format("Restored {} into {}: {} files{}. To {}:\n  {}",
                    run ? fmt::format("run {}", run->id) : "the pack", arguments.folder,
                    restored.files.size(), restored.database.empty() ? "" : " and its results",
                    run ? "repeat it" : "tune it", repeatCommand(restored));
    printOutcome(restored.notes, json ? jsonText(outcome, 2) : text);
    return 0;
}

int packCommand(const PackArguments& arguments, bool json) {
    const Packed packed = packProject(arguments.project, arguments.output,
                                      {arguments.database,
                                       !arguments.noResults,
                                       {arguments.extras.begin(), arguments.extras.end()}});
    const std::uint64_t bytes = std::filesystem::file_size(arguments.output);
    const Json outcome{
        {"bytes", bytes}, {"files", packed.files}, {"results", mergeJson(packed.results)}};
    const std::string text = fmt::format(
        "{} ({}): {} files, {}", arguments.output, formatBytes(bytes), packed.files.size(),
        packed.results.empty() ? "no results" : describeMerge(packed.results));
    printOutcome(packed.notes, json ? jsonText(outcome, 2) : text);
    return 0;
}

}  // namespace hone::cli
