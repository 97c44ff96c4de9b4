#include "app/cli/options/options.h"
#include "app/cli/profile_command.h"

namespace hone::cli {
namespace {

void addProfileOptions(CLI::App& command, ProfileArguments& profile) {
    addSubject(command, profile);
    addClockPermission(command, profile.project);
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
    list->excludes(show, against, csv);
    for (CLI::Option* reading : {show, list})
        reading->excludes("--device")
            ->excludes("--run")
            ->excludes("--result")
            ->excludes("--set")
            ->excludes(counters);
}

}  // namespace

void addProfileCommand(CommandLine& line) {
    line.add("profile", "Explain a configuration: energy, limiter and hot lines", addProfileOptions,
             profileCommand);
}

}  // namespace hone::cli
