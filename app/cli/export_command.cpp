#include "core/exchange/export.h"

#include <fmt/core.h>

#include <iostream>

#include "app/cli/exchange_commands.h"
#include "core/exchange/run_selection.h"

namespace hone::cli {

int exportCommand(const ExportArguments& arguments) {
    const Store store(arguments.database);
    const std::vector<Run> runs =
        selectRuns(store, {arguments.run, arguments.kernel}, arguments.database);
    std::error_code absent;
    if (std::filesystem::equivalent(arguments.output, arguments.database, absent))
        throw InputError("the output would overwrite the database");
    for (const std::string& note :
         arguments.output.empty() ? exportRuns(store, runs, arguments.format, std::cout)
                                  : exportRuns(store, runs, arguments.format, arguments.output))
        fmt::print(stderr, "{}\n", note);
    return 0;
}

}  // namespace hone::cli
