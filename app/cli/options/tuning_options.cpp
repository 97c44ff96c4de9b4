#include "app/cli/options/options.h"
#include "core/base/text.h"
#include "core/search/strategy.h"

namespace hone::cli {
namespace {

void addDevicesOptions(CLI::App& command, DevicesArguments& devices) {
    command.add_option("hosts", devices.hosts,
                       "Other machines, as ssh names them; this one by default");
}

void addProbes(CLI::App& command, ProjectArguments& project) {
    command.add_flag("--energy", project.energy, "Measure energy too");
    command.add_flag_callback(
        "--counters",
        [&project] {
            project.counters.emplace(project.counters.value_or(std::vector<std::string>()));
        },
        "Read the hardware counters that fit one pass");
    command.add_option("--counter", project.counters, "Or those that you name; may be repeated")
        ->delimiter(',')
        ->allow_extra_args(false);
    addClockPermission(command, project);
}

void addInitOptions(CLI::App& command, InitArguments& init) {
    command.add_option("kernel_file", init.source, "A .cu, .hip, .cl or .kernel file")->required();
    command.add_option("--entry", init.entry,
                       "Which of its kernels; several between commas are launched in turn");
    command.add_option("-o,--output", init.output, "NAME.hone.toml beside it by default");
    command.add_flag("--guard", init.guard,
                     "Edit the file: put #ifndef around each #define that is worth tuning");
}

void addTuneOptions(CLI::App& command, TuneArguments& tune) {
    addProject(command, tune.project);
    addProbes(command, tune.project);
    command.add_option("--device", tune.devices, "As `hone devices` names it; may be repeated")
        ->allow_extra_args(false);
    command.add_flag("--share", tune.share, "Share one search among identical devices");
    command.add_flag("--slurm", tune.slurm, "Share it among the GPUs of this Slurm allocation")
        ->excludes("--device");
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
    command.add_option("--notes", tune.notes, "Anything that you want kept with it");
    command.add_flag("--no-check", tune.noCheck, "Don't check outputs");
    command.add_flag("--fresh", tune.fresh, "Measure again what the database already has");
}

void addRunOptions(CLI::App& command, RunArguments& run) {
    addProject(command, run.project);
    addProbes(command, run.project);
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

void addSpaceOptions(CLI::App& command, SpaceArguments& space) {
    addProject(command, space.project);
    command.add_flag("--list", space.list,
                     "Print the valid ones: as CSV, or with --json as launches");
}

void addReplayOptions(CLI::App& command, ReplayArguments& replay) {
    constexpr int most = 100'000;
    command.add_option("results", replay.results, "A Hone database, or another tuner's results")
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

}  // namespace

void addTuningCommands(CommandLine& line) {
    line.add("devices", "List the devices, and what is missing", addDevicesOptions, devicesCommand);
    line.add("init", "Propose a project for a kernel file", addInitOptions, initCommand);
    line.add("tune", "Search a kernel's configurations", addTuneOptions, tuneCommand);
    line.add("run", "Check and time one configuration", addRunOptions, runCommand);
    line.add("space", "Count a kernel's configurations", addSpaceOptions, spaceCommand);
    line.add("replay", "Run a search on a space that is already measured", addReplayOptions,
             replayCommand);
}

}  // namespace hone::cli
