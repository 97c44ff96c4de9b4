#include "core/exchange/export.h"

#include <fmt/core.h>

#include <iostream>

#include "app/cli/exchange_commands.h"
#include "core/exchange/run_selection.h"
#include "core/report/subject.h"

namespace hone::cli {

int exportCommand(const ExportArguments& arguments) {
    const Store store(arguments.database);
    const std::vector<Run> runs =
        selectRuns(store, {arguments.run, arguments.kernel}, arguments.database);
    refuseDatabaseAsOutput(arguments.output);
    for (const std::string& note :
         arguments.output.empty() ? exportRuns(store, runs, arguments.format, std::cout)
                                  : exportRuns(store, runs, arguments.format, arguments.output))
        fmt::print(stderr, "{}\n", note);
    return 0;
}

}  // namespace hone::cli
