#include "app/cli/compare_command.h"
#include "app/cli/options/options.h"

namespace hone::cli {
namespace {

void addCompareOptions(CLI::App& command, CompareArguments& compare) {
    command.add_option("base", compare.base.database, "The results to hold to (NAME.hone.db)")
        ->required();
    command.add_option("new", compare.latest.database,
                       "The results to judge; by default the base's own latest runs");
    auto* baseRun = command.add_option("--base-run", compare.base.run, "Only this run of the base");
    auto* newRun = command.add_option("--new-run", compare.latest.run, "Only this new run");
    command.add_flag("--suite", compare.suite, "Those are numbers of suite runs");
    command.add_option("--threshold", compare.threshold, "Pass smaller changes, such as 5%")
        ->type_name("PERCENT");
    command
        .add_option("--repeats", compare.options.repeats,
                    "So many of each side's latest runs are of the same code")
        ->check(CLI::Range(1, 1000))
        ->excludes(baseRun)
        ->excludes(newRun);
    command.add_flag("--configurations", compare.options.configurations,
                     "Also judge each configuration that both searches tried");
    command.add_flag("--allow-missing", compare.options.allowMissing,
                     "Pass what only the base has");
    command.add_option("--markdown", compare.markdown, "Write a report; - for standard output")
        ->type_name("FILE");
    command.add_option("--junit", compare.junit, "Write JUnit XML; - for standard output")
        ->type_name("FILE");
}

}  // namespace

void addCompareCommand(CommandLine& line) {
    line.add("compare", "Find regressions between two runs or databases", addCompareOptions,
             compareCommand);
}

}  // namespace hone::cli
