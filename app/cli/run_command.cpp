#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "app/cli/summary.h"
#include "core/base/files.h"
#include "core/data/npy.h"
#include "core/exchange/csv.h"
#include "core/exchange/json_values.h"
#include "core/schedule/run_once.h"
#include "core/space/space.h"

namespace hone::cli {
namespace {

/// The default with the settings applied or, if that is not valid, the first valid one with them.
Configuration chooseConfiguration(const Kernel& kernel, const std::vector<std::string>& settings) {
    std::vector<std::string> names;
    for (const Parameter& parameter : kernel.parameters) names.push_back(parameter.name);
    std::vector<Expression> constraints = kernel.constraints;
    std::optional<Configuration> preferred = kernel.defaultConfiguration;
    for (const std::string& setting : settings) {
        const auto [name, text] = splitSetting(setting, "--set");
        const std::size_t at = std::ranges::find(names, name) - names.begin();
        if (at == names.size())
            throw InputError({"--set"}, fmt::format("there is no parameter '{}'{}", name,
                                                    suggestion(name, names)));
        const std::uint32_t position = findValue(kernel.parameters[at], text, {"--set"});
        if (preferred) (*preferred)[at] = position;
        constraints.emplace(
            constraints.begin(),
            fmt::format("{} == {}", name, kernel.parameters[at].values[position].literal()),
            Location{"--set"});
    }
    const Space space(kernel.parameters, constraints, kernel.constants);
    return preferred && space.contains(*preferred) ? *preferred : space.enumerate()().value();
}

void saveBuffers(const Kernel& kernel, NamedBuffers& buffers, const std::filesystem::path& folder) {
    for (auto& [name, bytes] : buffers) {
        const ScalarType type =
            std::ranges::find(kernel.arguments, name, &Argument::name)->type.scalar;
        const std::size_t count = bytes.size() / sizeOf(type);
        create_directories(folder);
        writeFile(folder / (name + ".npy"), formatNpy({type, {count}, std::move(bytes)}),
                  Durability::Unsynced);
    }
}

}  // namespace

int runCommand(const RunArguments& arguments, bool json) {
    const Kernel kernel = openKernel(arguments.project);
    const Configuration configuration = chooseConfiguration(kernel, arguments.settings);
    RunOutcome outcome = runOnce(kernel, configuration,
                                 {arguments.device, !arguments.noCheck,
                                  !arguments.saveInputs.empty(), !arguments.saveOutputs.empty()},
                                 interruptibleControl());
    saveBuffers(kernel, outcome.inputs, arguments.saveInputs);
    saveBuffers(kernel, outcome.outputs, arguments.saveOutputs);
    for (const std::string& note : outcome.notes) fmt::print(stderr, "note: {}\n", note);
    if (!outcome.detail.log.empty()) fmt::print(stderr, "{}\n", outcome.detail.log);

    const Run& run = outcome.run;
    const Result& result = outcome.result;
    const bool ok = result.status == Status::Ok;
    if (json) {
        Json value = toJson(run, result);
        value["message"] = outcome.detail.message;
        value["checking"] = nameOf(run.checking);
        value["samples_ms"] = outcome.detail.samples;
        fmt::print("{}\n", jsonText(value));
    } else {
        fmt::print("{} on {} ({})\n{}\n  {}: {}\n", run.kernel, run.device, run.deviceName,
                   describe(run.parameters, configuration), nameOf(result.status),
                   ok ? formatMeasured(run, result) : outcome.detail.message);
        if (const std::string resources = formatResources(result); !resources.empty())
            fmt::print("  {}\n", resources);
        if (ok) fmt::print("{}\n", describeChecking(run.checking));
    }
    return ok ? 0 : exitFailed;
}

}  // namespace hone::cli
