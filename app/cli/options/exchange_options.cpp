#include "app/cli/exchange_commands.h"
#include "app/cli/options/options.h"
#include "core/exchange/export.h"

namespace hone::cli {
namespace {

void addImportOptions(CLI::App& command, ImportArguments& arguments) {
    command
        .add_option("files", arguments.files,
                    "Kernel Tuner caches, T4 or KTT results and wisdom, or one T1 file")
        ->required();
    command.add_option("--db", arguments.database, "The database that gets the results");
    command.add_option("-o,--output", arguments.output,
                       "The project that a T1 file becomes; NAME.hone.toml beside it by default");
    command.add_option("--kernel", arguments.kernel, "The kernel's name, in place of the file's");
    command.add_option("--device", arguments.device, "The device's name, in place of the file's");
    command.add_option("--problem-size", arguments.problemSize, "Such as 4096,4096")
        ->check(wholeNumberFrom(1))
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_option("--maximize", arguments.maximize, "A measurement that is better higher")
        ->allow_extra_args(false);
    command
        .add_option("--changes-problem", arguments.changesProblem,
                    "Parameters that change the problem")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void addExportOptions(CLI::App& command, ExportArguments& arguments) {
    command.add_option("database", arguments.database, "A results file (NAME.hone.db)")->required();
    command.add_option("--format", arguments.format, "csv by default")
        ->check(CLI::IsMember(exportFormats()));
    command.add_option("-o,--output", arguments.output, "A file; standard output by default");
    command.add_option("--run", arguments.run, "Only the run with this number");
    command.add_option("--kernel", arguments.kernel, "Only this kernel's runs");
}

}  // namespace

void addExchangeCommands(CommandLine& line) {
    line.add("import", "Read other tuners' results, or make a project of a T1 file",
             addImportOptions, importCommand);
    line.add("export", "Write a database's results, or a header with its winners", addExportOptions,
             exportCommand);
}

}  // namespace hone::cli
