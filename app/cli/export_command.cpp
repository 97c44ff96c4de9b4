#include "core/exchange/export.h"

#include <fmt/core.h>

#include <iostream>
#include <sstream>

#include "app/cli/commands.h"
#include "core/base/files.h"

namespace hone::cli {

int exportCommand(const ExportArguments& arguments) {
    const Store store(arguments.database);
    std::vector<Run> runs = store.runs();
    if (arguments.run) {
        std::erase_if(runs, [&](const Run& run) { return run.id != *arguments.run; });
        if (runs.empty())
            throw InputError({arguments.database}, fmt::format("it has no run {}", *arguments.run));
    }
    if (arguments.output.empty()) {
        exportRuns(store, runs, arguments.format, std::cout);
        return 0;
    }
    std::error_code absent;
    if (std::filesystem::equivalent(arguments.output, arguments.database, absent)) {
        throw InputError("the output would overwrite the database");
    }
    std::ostringstream text;
    exportRuns(store, runs, arguments.format, text);
    writeFile(arguments.output, text.view());
    return 0;
}

}  // namespace hone::cli
