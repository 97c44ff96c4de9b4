#include "app/cli/options/options.h"
#include "app/cli/standalone_commands.h"
#include "core/standalone/sanitizer.h"

namespace hone::cli {
namespace {

void addStandaloneOptions(CLI::App& command, StandaloneArguments& standalone) {
    addSubject(command, standalone.subject);
    command.add_option("-o,--output", standalone.folder, "A new or empty folder")->required();
}

void addSanitizeOptions(CLI::App& command, SanitizeArguments& sanitize) {
    addSubject(command, sanitize.subject);
    command.add_option("--tool", sanitize.tools, "One or more; memcheck by default")
        ->check(CLI::IsMember(sanitizerTools))
        ->delimiter(',')
        ->allow_extra_args(false);
}

}  // namespace

void addSubject(CLI::App& command, ProfileArguments& subject) {
    addProject(command, subject.project);
    command.add_option("--db", subject.database, "NAME.hone.db by default");
    command.add_option("--device", subject.device, "The run's own by default");
    auto* run = command.add_option("--run", subject.run, "This run's winner, not the latest's");
    command.add_option("--result", subject.result, "This result, by its id")->excludes(run);
    command.add_option("--set", subject.settings, "A parameter's value; others are the winner's")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

void addStandaloneCommands(CommandLine& line) {
    line.add("standalone", "Write a program that launches a configuration", addStandaloneOptions,
             standaloneCommand);
    line.add("sanitize", "Run a configuration under compute-sanitizer", addSanitizeOptions,
             sanitizeCommand);
}

}  // namespace hone::cli
