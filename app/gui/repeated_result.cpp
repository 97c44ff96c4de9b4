#include "app/gui/repeated_result.h"

#include <fmt/core.h>

#include "core/space/configuration_map.h"
#include "core/space/space.h"

namespace hone {

Kernel RepeatedResult::kernel() const {
    const Run& run = results.table.run();
    LoadOptions options = load;
    options.kernel = run.kernel;
    options.constants = run.replacedConstants;
    return loadKernel(project, options);
}

Configuration RepeatedResult::configurationIn(const Kernel& now) const {
    const ResultTable& table = results.table;
    const std::optional<Configuration> found =
        ConfigurationMap(table.run().parameters, now.parameters)(table.configuration(row));
    if (!found || !Space(now.parameters, now.constraints, now.constants).contains(*found))
        throw Error(
            fmt::format("The project no longer has the configuration of result #{}.", row + 1));
    return *found;
}

std::string RepeatedResult::name() const {
    return fmt::format("{} #{}", results.table.run().kernel, row + 1);
}

}  // namespace hone
