#include "app/cli/options/options.h"
#include "app/cli/sharing_commands.h"

namespace hone::cli {
namespace {

void addMergeOptions(CLI::App& command, MergeArguments& merge) {
    command.add_option("from", merge.sources, "Databases or packs")->required();
    command.add_option("--db", merge.database, "The database that gets their results")->required();
}

void addRestoreOptions(CLI::App& command, RestoreArguments& restore) {
    command.add_option("database", restore.database, "A database or a pack")->required();
    command.add_option("--run", restore.run, "By default a pack's project, or else the latest run");
    command.add_option("-o,--output", restore.folder, "Where the files go")
        ->type_name("FOLDER")
        ->required();
}

void addPackOptions(CLI::App& command, PackArguments& pack) {
    command.add_option("project", pack.project, "A project (NAME.hone.toml) or a T1 file")
        ->required();
    command.add_option("-o,--output", pack.output, "The new file, such as NAME-pack.hone.db")
        ->type_name("FILE")
        ->required();
    CLI::Option* database =
        command.add_option("--db", pack.database, "Whose results go in; NAME.hone.db by default");
    command.add_flag("--no-results", pack.noResults, "Only the project")->excludes(database);
    command.add_option("--add", pack.extras, "A further file or folder")
        ->type_name("PATH")
        ->allow_extra_args(false);
}

void addRunsOptions(CLI::App& command, RunsArguments& runs) {
    command.add_option("database", runs.database, "A database or a pack")->required();
}

/// CLI11 would leave an optional unset for an empty text, which here means "clear it".
void addRemark(CLI::App& command, const char* name, std::optional<std::string>& remark,
               const char* help) {
    command.add_option_function<std::string>(
        name, [&remark](const std::string& text) { remark = text; }, help);
}

void addLabelOptions(CLI::App& command, LabelArguments& label) {
    command.add_option("database", label.database, "A database")->required();
    CLI::Option* run = command.add_option("--run", label.run, "As `hone runs` numbers it");
    command.add_option("--suite-run", label.suiteRun, "The same for a suite's run")->excludes(run);
    addRemark(command, "--label", label.label, "Its new name");
    addRemark(command, "--notes", label.notes, "Its new notes");
}

}  // namespace

void addSharingCommands(CommandLine& line) {
    line.add("runs", "List a database's runs", addRunsOptions, runsCommand);
    line.add("label", "Change a run's label or notes", addLabelOptions, labelCommand);
    line.add("merge", "Join databases, with no duplicates", addMergeOptions, mergeCommand);
    line.add("pack", "Put a project, its inputs and its results into one file", addPackOptions,
             packCommand);
    line.add("restore", "Write out a run's project, or open a pack", addRestoreOptions,
             restoreCommand);
}

}  // namespace hone::cli
