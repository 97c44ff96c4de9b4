#include "app/cli/profile_subject.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/common.h"
#include "core/analysis/history.h"
#include "core/analysis/winner.h"
#include "core/remote/device_name.h"
#include "core/remote/hosts.h"
#include "core/store/store.h"

namespace hone::cli {
namespace {

/// By names and values, since the project may have changed since the run.
Configuration inProject(const Kernel& kernel, const Run& run, const Configuration& stored,
                        const std::string& origin) {
    std::vector<std::string> settings;
    for (std::size_t at = 0; at < stored.size(); ++at) {
        const Parameter& parameter = run.parameters[at];
        settings.push_back(parameter.name + "=" + parameter.values[stored[at]].text());
    }
    try {
        return chooseConfiguration(kernel, settings, kernel.defaultConfiguration);
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("{} no longer fits the project: {}. Tune again, or name another --db",
                        origin, error.cause()));
    }
}

std::optional<ProfileSubject> storedSubject(Kernel& kernel, const ProfileArguments& arguments,
                                            const std::filesystem::path& database) {
    std::vector<Run> runs = Store(database).runs();
    std::ranges::reverse(runs);
    for (const Run& run : runs) {
        const bool isElsewhere = !arguments.run && !arguments.result && !arguments.device.empty() &&
                                 arguments.device != run.device;
        if (run.kernel != kernel.name || run.id != arguments.run.value_or(run.id) || isElsewhere)
            continue;
        if (!arguments.run && !arguments.result && run.strategy == "imported") continue;
        const ResultTable table = loadResults(database, run);
        const std::optional<Row> row =
            arguments.result ? table.find(*arguments.result) : winnerOf(database, table);
        if (!row) continue;
        const std::string origin =
            (arguments.result ? fmt::format("result {}", *arguments.result) : "the winner") +
            fmt::format(" of run {}", run.id) + (run.label.empty() ? "" : " (" + run.label + ")");
        const std::string device = deviceToRepeat(run.device);
        if (device.empty() && !DeviceName(run.device).place.empty() && arguments.device.empty())
            throw InputError(
                fmt::format("run {} was on {}; name a device with --device", run.id, run.device));
        // Its constants hold, unless others are given.
        LoadOptions options = loadOptions(arguments.project);
        options.constants.insert(run.replacedConstants.begin(), run.replacedConstants.end());
        kernel = loadKernel(arguments.project.file, options);
        const bool isSameProblem = kernel.replacedConstants == run.replacedConstants;
        return ProfileSubject{inProject(kernel, run, table.configuration(*row), origin), device,
                              isSameProblem ? table.id(*row) : 0, origin, run.deviceName};
    }
    if (!arguments.run && !arguments.result) return {};
    throw InputError({database},
                     arguments.result
                         ? fmt::format("{} has no result {}", kernel.name, *arguments.result)
                         : fmt::format("{} has no run {} with a winner", kernel.name,
                                       arguments.run.value_or(0)));
}

}  // namespace

ProfileSubject chooseSubject(Kernel& kernel, const ProfileArguments& arguments,
                             const std::filesystem::path& database) {
    std::optional<ProfileSubject> stored;
    if (arguments.run || arguments.result || exists(database))
        stored = storedSubject(kernel, arguments, database);
    ProfileSubject subject = stored.value_or(ProfileSubject{
        .origin = kernel.defaultConfiguration ? "the default" : "the first configuration"});
    subject.configuration = chooseConfiguration(
        kernel, arguments.settings, stored ? stored->configuration : kernel.defaultConfiguration);
    if (!arguments.settings.empty()) subject.origin += ", with " + join(arguments.settings, ", ");
    if (!arguments.device.empty()) subject.device = arguments.device;
    if (stored &&
        (stored->configuration != subject.configuration || stored->device != subject.device))
        subject.result = 0;
    return subject;
}

}  // namespace hone::cli
