#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/commands.h"

/// The commands' names, options and help texts.
namespace hone::cli {

class CommandLine {
public:
    CommandLine();

    /// Adds a command with --json. `declare` adds the options that fill its arguments.
    template <class Arguments>
    void add(const char* name, const char* purpose, void (*declare)(CLI::App&, Arguments&),
             int (*action)(const Arguments&, bool json)) {
        const auto arguments = std::make_shared<Arguments>();
        CLI::App& command = add(name, purpose, [=, this] { return action(*arguments, m_json); });
        declare(command, *arguments);
        command.add_flag("--json", m_json, "Print one JSON value");
    }

    /// The same without --json.
    template <class Arguments>
    void add(const char* name, const char* purpose, void (*declare)(CLI::App&, Arguments&),
             int (*action)(const Arguments&)) {
        const auto arguments = std::make_shared<Arguments>();
        declare(add(name, purpose, [=] { return action(*arguments); }), *arguments);
    }

    int run(int argc, char** argv);

private:
    CLI::App& add(const char* name, const char* purpose, std::function<int()> action);

    CLI::App m_app;
    bool m_json = false;
    int m_status = 0;
};

CLI::Validator wholeNumberFrom(std::int64_t least);
void addProject(CLI::App& command, ProjectArguments& project);
void addClockPermission(CLI::App& command, ProjectArguments& project);
/// The options that choose one configuration.
void addSubject(CLI::App& command, struct ProfileArguments& subject);

void addTuningCommands(CommandLine& line);
void addSuiteCommand(CommandLine& line);
void addProfileCommand(CommandLine& line);
void addStandaloneCommands(CommandLine& line);
void addTraceCommand(CommandLine& line);
void addExchangeCommands(CommandLine& line);
void addSharingCommands(CommandLine& line);
void addCompareCommand(CommandLine& line);
void addReportCommands(CommandLine& line);
void addExamplesCommand(CommandLine& line);
/// A hidden one, from which the build gets the man page and the shells' completions.
void addUsageCommand(CLI::App& program);

}  // namespace hone::cli
