#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "app/cli/summary.h"
#include "core/base/files.h"
#include "core/data/npy.h"
#include "core/exchange/json_values.h"
#include "core/schedule/inspect.h"
#include "core/schedule/run_once.h"

namespace hone::cli {
namespace {

void saveBuffers(const RunOutcome& outcome, NamedBuffers& buffers,
                 const std::filesystem::path& folder) {
    for (auto& [name, bytes] : buffers) {
        const ScalarType type = outcome.types.at(name);
        const std::size_t count = bytes.size() / sizeOf(type);
        create_directories(folder);
        writeFile(folder / (name + ".npy"), formatNpy({type, {count}, std::move(bytes)}),
                  Durability::Unsynced);
    }
}

int compileOnly(const Kernel& kernel, const Configuration& configuration,
                const RunArguments& arguments, bool json) {
    const Inspection found =
        Inspector(interruptibleControl())
            .inspect(kernel, configuration,
                     arguments.target.empty() ? arguments.device : arguments.target);
    if (!found.note.empty()) fmt::print(stderr, "note: {}\n", found.note);
    if (!found.log.empty()) fmt::print(stderr, "{}\n", found.log);
    const Result result{.configuration = configuration,
                        .status = found.compiled ? Status::Ok : Status::CompileError,
                        .metrics = found.metrics,
                        .limiter = found.limiter};
    if (json) {
        Json value = toJson({.parameters = kernel.parameters, .metrics = builtinMetrics()}, result);
        value["target"] = found.target;
        value["assembly"] = found.assembly;
        fmt::print("{}\n", jsonText(value));
    } else if (arguments.assembly) {
        if (found.compiled && found.assembly.empty())
            throw Error("this device's compiler gives no assembly");
        fmt::print("{}", found.assembly);
    } else {
        fmt::print("{} for {}\n{}\n  {}\n", kernel.name, found.target,
                   describe(kernel.parameters, configuration),
                   found.compiled ? "compiled: " + formatResources(result) : "compile_error");
    }
    return found.compiled ? 0 : exitFailed;
}

}  // namespace

int runCommand(const RunArguments& arguments, bool json) {
    const Kernel kernel = openKernel(arguments.project);
    const Configuration configuration =
        chooseConfiguration(kernel, arguments.settings, kernel.defaultConfiguration);
    if (!arguments.target.empty() || arguments.assembly)
        return compileOnly(kernel, configuration, arguments, json);
    RunOutcome outcome =
        runOnce(kernel, configuration,
                {arguments.device, !arguments.noCheck, !arguments.saveInputs.empty(),
                 !arguments.saveOutputs.empty(), arguments.project.allowClockChanges},
                interruptibleControl());
    saveBuffers(outcome, outcome.inputs, arguments.saveInputs);
    saveBuffers(outcome, outcome.outputs, arguments.saveOutputs);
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
        value["steps"] = toJson(outcome.detail.steps);
        fmt::print("{}\n", jsonText(value));
    } else {
        fmt::print("{} on {} ({})\n{}\n  {}: {}\n", run.kernel, run.device, run.deviceName,
                   describe(run.parameters, configuration), nameOf(result.status),
                   ok ? formatMeasured(run, result) : outcome.detail.message);
        if (const std::string resources = formatResources(result); !resources.empty())
            fmt::print("  {}\n", resources);
        if (ok)
            fmt::print("{}{}\n", formatSteps(outcome.detail.steps), describeChecking(run.checking));
    }
    return ok ? 0 : exitFailed;
}

}  // namespace hone::cli
