#include "app/cli/options/options.h"
#include "core/exchange/export.h"

namespace hone::cli {
namespace {

void addExportOptions(CLI::App& command, ExportArguments& arguments) {
    command.add_option("database", arguments.database, "A results file (NAME.hone.db)")->required();
    command.add_option("--format", arguments.format, "csv by default")
        ->check(CLI::IsMember(exportFormats()));
    command.add_option("-o,--output", arguments.output, "A file; standard output by default");
    command.add_option("--run", arguments.run, "Only the run with this number");
}

}  // namespace

void addExchangeCommands(CommandLine& line) {
    line.add("export", "Write a database's results", addExportOptions, exportCommand);
}

}  // namespace hone::cli
