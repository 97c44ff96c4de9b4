#include "app/cli/options/options.h"
#include "app/cli/suite_command.h"

namespace hone::cli {
namespace {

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
    command.add_flag("--share", options.share, "Share the kernels out among identical devices");
    command.add_flag("--slurm", suite.slurm, "Or among the GPUs of this Slurm allocation")
        ->excludes("--device");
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
    command
        .add_option("--passes", options.passes,
                    "Timed passes; by default 5, and on a GPU more until the time is steady")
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

}  // namespace

void addSuiteCommand(CommandLine& line) {
    line.add("suite", "Check and time a suite of kernels", addSuiteOptions, suiteCommand);
}

}  // namespace hone::cli
