#include "app/cli/options/options.h"
#include "app/cli/trace_command.h"

namespace hone::cli {
namespace {

void addTraceOptions(CLI::App& command, TraceArguments& arguments) {
    command
        .add_option("trace", arguments.input,
                    "Kineto or Chrome JSON, rocprofv3 CSV, Nsight Systems SQLite, a decoded AMD "
                    "thread trace, or a Hone database")
        ->required();
    command.add_option("--db", arguments.database, "Keep the trace in this database");
    CLI::Option* run =
        command.add_option("--run", arguments.run, "Of a database: this run's timeline");
    CLI::Option* show =
        command.add_option("--show", arguments.show, "Of a database: this imported timeline")
            ->excludes(run);
    command.add_option("--profile", arguments.profile, "Of a database: this imported thread trace")
        ->excludes(run, show);
    command
        .add_option("--against", arguments.against,
                    "Compare with another trace, or with N or run:N of the same database")
        ->type_name("OTHER");
    command.add_option("--perfetto", arguments.perfetto, "Write the timeline as JSON for Perfetto")
        ->type_name("FILE");
    command.add_option("--csv", arguments.csv, "Write the breakdown as CSV")->type_name("FILE");
    command
        .add_option("--top", arguments.top,
                    "Names of each kind in a timeline's table; 15 by default")
        ->check(wholeNumberFrom(1));
}

}  // namespace

void addTraceCommand(CommandLine& line) {
    line.add("trace", "Break down, compare or import a timeline or a thread trace", addTraceOptions,
             traceCommand);
}

}  // namespace hone::cli
