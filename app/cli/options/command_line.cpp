#include "app/cli/options/options.h"
#include "core/base/text.h"

namespace hone::cli {

CLI::Validator wholeNumberFrom(std::int64_t least) {
    return CLI::Range(least, std::numeric_limits<std::int64_t>::max()).description("");
}

void addProject(CLI::App& command, ProjectArguments& project) {
    command.add_option("project", project.file, "A project (NAME.hone.toml) or a T1 file")
        ->required();
    command.add_option("--kernel", project.kernel, "Which of the project's kernels");
    command.add_option("--constant", project.constants, "Replace a constant of the project")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
}

void addClockPermission(CLI::App& command, ProjectArguments& project) {
    command.add_flag("--allow-clock-changes", project.allowClockChanges,
                     "Let parameters set the device's clocks and power limit");
}

CommandLine::CommandLine()
    : m_app("Hone finds the fastest correct configuration of a GPU kernel.", "hone") {
    m_app.set_version_flag("--version", "Hone " HONE_VERSION);
    m_app.require_subcommand(1);
    addTuningCommands(*this);
    addSuiteCommand(*this);
    addProfileCommand(*this);
    addStandaloneCommands(*this);
    addTraceCommand(*this);
    addCompareCommand(*this);
    addReportCommands(*this);
    addExchangeCommands(*this);
    addSharingCommands(*this);
    addExamplesCommand(*this);
    addUsageCommand(m_app);
}

CLI::App& CommandLine::add(const char* name, const char* purpose, std::function<int()> action) {
    return *m_app.add_subcommand(name, purpose)->callback([this, action = std::move(action)] {
        m_status = action();
    });
}

int CommandLine::run(int argc, char** argv) {
    if (argc == 1) {
        std::cerr << m_app.help();
        return exitBadInput;
    }
    std::vector<std::string> names;
    for (const CLI::App* command : m_app.get_subcommands({})) names.push_back(command->get_name());
    if (argv[1][0] != '-' && std::ranges::count(names, argv[1]) == 0) {
        throw InputError("there is no command '" + std::string(argv[1]) + "'" +
                         suggestion(argv[1], names));
    }
    try {
        m_app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return m_app.exit(error) == 0 ? 0 : exitBadInput;
    }
    return m_status;
}

int runCommandLine(int argc, char** argv) {
    return CommandLine().run(argc, argv);
}

}  // namespace hone::cli
