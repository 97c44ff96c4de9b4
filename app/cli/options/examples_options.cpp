#include "app/cli/examples_command.h"
#include "app/cli/options/options.h"

namespace hone::cli {
namespace {

void addExamplesOptions(CLI::App& command, ExamplesArguments& examples) {
    command.add_option("name", examples.name, "The one to copy; files already there are kept");
    command.add_option("folder", examples.folder, "Where its folder goes; this one by default");
}

}  // namespace

void addExamplesCommand(CommandLine& line) {
    line.add("examples", "List the examples, or copy one", addExamplesOptions, examplesCommand);
}

}  // namespace hone::cli
