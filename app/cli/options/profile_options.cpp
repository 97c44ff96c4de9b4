#include "app/cli/options/options.h"
#include "app/cli/profile_command.h"

namespace hone::cli {
namespace {

void addProfileOptions(CLI::App& command, ProfileArguments& profile) {
    addProject(command, profile.project);
    addClockPermission(command, profile.project);
    command.add_option("--db", profile.database, "Of runs and profiles; NAME.hone.db by default");
    auto* device = command.add_option("--device", profile.device, "The run's own by default");
    auto* run = command.add_option("--run", profile.run, "This run's winner, not the latest's");
    auto* result = command.add_option("--result", profile.result, "This result, by its id");
    auto* settings =
        command
            .add_option("--set", profile.settings, "A parameter's value; others are the winner's")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
    auto* counters =
        command.add_option("--counter", profile.project.counters, "Read this hardware counter too")
            ->delimiter(',')
            ->allow_extra_args(false);
    auto* against = command
                        .add_option("--against", profile.against,
                                    "Compare with a stored profile, the default, or other settings")
                        ->type_name("N|default|NAME=VALUE,...")
                        ->delimiter(',')
                        ->allow_extra_args(false);
    auto* csv = command.add_option("--csv", profile.csv, "Write the instructions to this file")
                    ->type_name("FILE");
    auto* show = command.add_option("--show", profile.show, "Print a stored profile");
    auto* list = command.add_flag("--list", profile.list, "List the stored profiles");
    run->excludes(result);
    list->excludes(show, against, csv);
    for (CLI::Option* reading : {show, list})
        reading->excludes(device, run, result, settings, counters);
}

}  // namespace

void addProfileCommand(CommandLine& line) {
    line.add("profile", "Explain a configuration: energy, limiter and hot lines", addProfileOptions,
             profileCommand);
}

}  // namespace hone::cli
