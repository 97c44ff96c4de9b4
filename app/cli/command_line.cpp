#include <CLI/CLI.hpp>

#include "app/cli/commands.h"
#include "app/cli/suite_command.h"
#include "core/base/text.h"
#include "core/exchange/export.h"
#include "core/search/strategy.h"

namespace hone::cli {
namespace {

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

void addInitOptions(CLI::App& command, InitArguments& init) {
    command.add_option("kernel_file", init.source, "A .cu or .cl file")->required();
    command.add_option("--entry", init.entry, "Which of its kernels");
    command.add_option("-o,--output", init.output, "NAME.hone.toml beside it by default");
    command.add_flag("--guard", init.guard,
                     "Edit the file: put #ifndef around each #define that is worth tuning");
}

void addTuneOptions(CLI::App& command, TuneArguments& tune) {
    addProject(command, tune.project);
    command.add_option("--device", tune.devices, "As `hone devices` names it; may be repeated")
        ->allow_extra_args(false);
    command.add_flag("--share", tune.share, "Share one search among identical devices");
    auto* strategy =
        command.add_option("--strategy", tune.strategy, "One of: " + join(strategyNames(), ", "));
    command.add_option("--budget", tune.budget, "Try at most this many configurations")
        ->check(wholeNumberFrom(1));
    command.add_option("--time", tune.time, "Search for at most this long, such as 60s or 5m");
    command.add_option("--seed", tune.seed, "For the search; 0 by default")
        ->check(wholeNumberFrom(0));
    command.add_option("--db", tune.database, "Where results go; NAME.hone.db by default");
    command
        .add_option("--configurations", tune.configurations,
                    "Try those of this CSV file, in its order")
        ->excludes(strategy);
    command
        .add_option("--sweep", tune.sweep,
                    "Tune for each of a constant's values, and find the best over all")
        ->type_name("NAME=LIST");
    command.add_option("--label", tune.label, "A name for the run");
    command.add_flag("--no-check", tune.noCheck, "Don't check outputs");
    command.add_flag("--fresh", tune.fresh, "Measure again what the database already has");
}

void addRunOptions(CLI::App& command, RunArguments& run) {
    addProject(command, run.project);
    auto* device = command.add_option("--device", run.device, "As `hone devices` names it");
    command
        .add_option("--target", run.target, "Only compile, for a target such as sm_90 or gfx942")
        ->excludes(device);
    command.add_flag("--assembly", run.assembly, "Only compile, and print the assembly");
    command.add_option("--set", run.settings, "A parameter's value; others keep their default")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option("--save", run.saveOutputs, "Write each output to FOLDER/NAME.npy")
        ->type_name("FOLDER");
    command
        .add_option("--save-inputs", run.saveInputs, "The same for each buffer before the launch")
        ->type_name("FOLDER");
    command.add_flag("--no-check", run.noCheck, "Don't check outputs");
}

void addReplayOptions(CLI::App& command, ReplayArguments& replay) {
    constexpr int most = 100'000;
    command.add_option("results", replay.results, "A Kernel Tuner cache or a Hone database")
        ->required();
    command.add_option("--run", replay.run, "The database's run; the largest by default");
    command.add_option("--strategy", replay.strategy, "One of: " + join(strategyNames(), ", "));
    command.add_option("--seeds", replay.seeds, "Search this many times, with seeds from 0")
        ->check(CLI::Range(1, most));
    auto* budget =
        command.add_option("--budget", replay.budget, "Try at most this many; all by default")
            ->check(wholeNumberFrom(1));
    command.add_flag("--no-budget", replay.noBudget, "Let auto stop by itself, as in tune")
        ->excludes(budget);
    command.add_option("--in-flight", replay.inFlight, "Keep this many proposals pending")
        ->check(CLI::Range(1, most));
    command.add_option("--until", replay.until, "End at this percentage of the optimum's speed")
        ->check(CLI::Range(1.0, 100.0));
    command.add_option("--prior", replay.priors, "Earlier results to start from; may be repeated")
        ->allow_extra_args(false);
}

void addSuiteOptions(CLI::App& command, SuiteArguments& suite) {
    SuiteSelection& selection = suite.selection;
    SuiteOptions& options = suite.options;
    const auto addList = [&](const char* names, auto& list, const char* purpose) {
        return command.add_option(names, list, purpose)->delimiter(',');
    };
    command.add_option("projects", selection.projects,
                       "Your own projects; the built-in suite by default");
    command.add_option("--device", options.devices, "As `hone devices` names it; may be repeated")
        ->allow_extra_args(false);
    addList("--kernels,--groups", selection.include.kernels, "Names or groups; all by default");
    addList("--features", selection.include.features, "Also the kernels with any of these");
    addList("--variants", selection.include.variants, "All that the device runs by default");
    addList("--exclude-kernels,--exclude-groups", selection.exclude.kernels, "Leave these out");
    addList("--exclude-features", selection.exclude.features,
            "Leave out the kernels with any of these");
    addList("--exclude-variants", selection.exclude.variants, "Leave these out");
    auto* size = command
                     .add_option_function<std::vector<double>>(
                         "--size",
                         [&selection](const std::vector<double>& sizes) {
                             for (const double each : sizes)
                                 selection.sizes.push_back(std::llround(each));
                         },
                         "One or more target sizes")
                     ->delimiter(',')
                     ->check(CLI::Range(1.0, 1e15).description(""));
    addList("--size-factor", selection.sizeFactors, "Or multiples of each kernel's own size")
        ->excludes(size);
    auto* reps =
        command.add_option("--reps", selection.reps, "Reps in one pass")->check(wholeNumberFrom(1));
    command.add_option("--rep-factor", selection.repFactor, "Or a multiple of each kernel's own")
        ->excludes(reps);
    command.add_option("--passes", options.passes, "Timed passes; 5 by default")
        ->check(CLI::Range(1, 10'000));
    command.add_option("--warm-up", options.warmUps, "Untimed passes before them; 1 by default")
        ->check(CLI::Range(0, 10'000));
    command.add_flag("!--no-graphs", selection.graphs, "Launch each kernel from the host");
    command.add_flag("!--no-check", options.check, "Don't check outputs");
    command.add_flag("--new-ceilings", suite.newCeilings, "First measure the ceilings again");
    command.add_flag("--list", suite.list, "Only list the kernels, features and variants");
    command.add_flag("--dry-run", suite.dryRun,
                     "Only print sizes, reps, launches, bytes and FLOPs");
    command.add_option("--target", suite.target,
                       "Only compile, for a target such as sm_90 or gfx942");
    auto* tune =
        command.add_flag("--tune", suite.tune, "First tune the variants that have parameters");
    command.add_option("--strategy", suite.tuning.strategy, "As for `hone tune`")->needs(tune);
    command.add_option("--budget", suite.tuning.budget, "For each kernel")
        ->check(wholeNumberFrom(1))
        ->needs(tune);
    command.add_option("--time", suite.time, "For each kernel")->needs(tune);
    command.add_option("--save-winners", suite.winners,
                       "Add the database's winners to a winners.json");
    command.add_option("--db", options.database, "Where results go; suite.hone.db by default");
    command.add_option("--label", options.label, "A name for the run");
    addList("--baseline", suite.baseline,
            "A variant, a device, an earlier run's number, or several");
    command.add_option("--show", suite.show,
                       "Report the stored run with this number, and run nothing");
    command.add_option("--csv", suite.csv, "Write the reports to this folder");
}

void addExportOptions(CLI::App& command, ExportArguments& arguments) {
    command.add_option("database", arguments.database, "A results file (NAME.hone.db)")->required();
    command.add_option("--format", arguments.format, "csv by default")
        ->check(CLI::IsMember(exportFormats()));
    command.add_option("-o,--output", arguments.output, "A file; standard output by default");
    command.add_option("--run", arguments.run, "Only the run with this number");
}

}  // namespace

int runCommandLine(int argc, char** argv) {
    CLI::App app("Hone finds the fastest correct configuration of a GPU kernel.", "hone");
    app.set_version_flag("--version", "Hone " HONE_VERSION);
    app.require_subcommand(1);
    bool json = false;
    int status = 0;
    std::vector<std::string> names;
    const auto add = [&](const std::string& name, const char* purpose,
                         const std::function<int()>& action) -> CLI::App& {
        CLI::App& command =
            *app.add_subcommand(name, purpose)->callback([&status, action] { status = action(); });
        if (name != "export") command.add_flag("--json", json, "Print one JSON value");
        names.push_back(name);
        return command;
    };

    add("devices", "List the devices, and what is missing", [&] { return devicesCommand(json); });
    InitArguments init;
    addInitOptions(
        add("init", "Propose a project for a kernel file", [&] { return initCommand(init, json); }),
        init);
    TuneArguments tune;
    addTuneOptions(
        add("tune", "Search a kernel's configurations", [&] { return tuneCommand(tune, json); }),
        tune);
    RunArguments run;
    addRunOptions(
        add("run", "Check and time one configuration", [&] { return runCommand(run, json); }), run);
    SuiteArguments suite;
    addSuiteOptions(add("suite", "Check and time a suite of kernels",
                        [&] { return suiteCommand(suite, json); }),
                    suite);
    ProjectArguments project;
    bool list = false;
    CLI::App& space = add("space", "Count a kernel's configurations",
                          [&] { return spaceCommand(project, list, json); });
    addProject(space, project);
    space.add_flag("--list", list, "Print the valid ones: as CSV, or with --json as launches");
    ReplayArguments replay;
    addReplayOptions(add("replay", "Run a search on a space that is already measured",
                         [&] { return replayCommand(replay, json); }),
                     replay);
    ExportArguments exported;
    addExportOptions(
        add("export", "Write a database's results", [&] { return exportCommand(exported); }),
        exported);

    if (argc == 1) {
        std::cerr << app.help();
        return exitBadInput;
    }
    if (argv[1][0] != '-' && std::ranges::count(names, argv[1]) == 0) {
        throw InputError("there is no command '" + std::string(argv[1]) + "'" +
                         suggestion(argv[1], names));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exitBadInput;
    }
    return status;
}

}  // namespace hone::cli
