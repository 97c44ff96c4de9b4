#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "core/exchange/csv.h"
#include "core/exchange/json_values.h"
#include "core/schedule/planner.h"
#include "core/space/space.h"

namespace hone::cli {
namespace {

Json countJson(const Count& count) {
    return count.value < 0x1p64L ? Json(static_cast<std::uint64_t>(count.value))
                                 : Json(static_cast<double>(count.value));
}

Json argumentJson(const BoundArgument& argument, const Scope& scope) {
    static constexpr std::array kinds{"buffer", "scalar",  "local",     "symbol",
                                      "struct", "texture", "tensor_map"};
    const Argument& definition = argument.definition;
    return {{"name", definition.name},
            {"kind", kinds.at(static_cast<std::size_t>(definition.kind))},
            {"type", nameOf(definition.type.scalar)},
            {"lanes", definition.type.lanes},
            {"size", argument.count / definition.type.lanes},
            {"value", definition.value.empty() ? Json() : toJson(definition.value.evaluate(scope))},
            {"output", argument.isOutput()},
            {"symbol", definition.symbol},
            {"check", definition.check.text()}};
}

Json launchJson(const Kernel& kernel, const Plan& plan) {
    const Geometry first =
        plan.launch.steps().empty() ? Geometry() : plan.launch.steps().front().geometry;
    Json json{{"parameters", toJson(kernel.parameters, plan.configuration)},
              {"block", first.block},
              {"grid", first.grid},
              {"shared_bytes", first.sharedBytes},
              {"launches", plan.launch.steps().size()},
              {"options", plan.build.options},
              {"defines", Json::object()},
              {"arguments", Json::array()}};
    for (const auto& [name, value] : kernel.program.defines)
        json["defines"][name] = toJson(value.evaluate(plan.launch.scope));
    for (const BoundArgument& argument : plan.launch.arguments)
        json["arguments"].push_back(argumentJson(argument, plan.launch.scope));
    return json;
}

/// The rest of a JSON object, with all that another program needs to launch each configuration.
void printLaunches(const Kernel& kernel, const Space& space) {
    const Source& source = *kernel.program.source;
    const Planner planner(kernel, {.api = nativeApi(source.language)}, false);
    const Json program{{"language", nameOf(source.language)},
                       {"source", source.text},
                       {"entry", kernel.program.steps.front().entry}};
    fmt::print(",\"kernel\":{},\"configurations\":[", jsonText(program));
    const char* separator = "\n";
    for (const auto next = space.enumerate(); const auto configuration = next();) {
        fmt::print("{}{}", std::exchange(separator, ",\n"),
                   jsonText(launchJson(kernel, planner.plan(*configuration))));
    }
    fmt::print("]");
}

}  // namespace

int spaceCommand(const SpaceArguments& arguments, bool json) {
    const auto& [project, list] = arguments;
    // Published T1 files are often dependable only for their space.
    const Kernel kernel =
        openKernel(project, lowerCase(project.file).ends_with(".json") && !(list && json));
    const Space space(kernel.parameters, kernel.constraints, kernel.constants);
    if (json) {
        fmt::print(R"({{"cartesian":{},"valid":{},"exact":{})",
                   jsonText(countJson(space.cartesianSize())), jsonText(countJson(space.size())),
                   space.size().exact);
        if (list) printLaunches(kernel, space);
        fmt::print("}}\n");
    } else if (list) {
        fmt::print("{}\n", csvHeader(kernel.parameters));
        for (const auto next = space.enumerate(); const auto configuration = next();) {
            fmt::print("{}\n", csvRow(kernel.parameters, *configuration));
        }
    } else {
        std::vector<std::vector<std::string>> rows;
        for (const Parameter& parameter : kernel.parameters) {
            constexpr std::size_t mostShown = 10;
            std::vector<std::string> values;
            for (const Value& value : parameter.values) values.push_back(value.text());
            if (values.size() > mostShown) {
                values.erase(values.begin() + mostShown - 1, values.end() - 1);
                values[mostShown - 2] = "...";
            }
            rows.push_back(
                {parameter.name, std::to_string(parameter.values.size()), join(values, ", ")});
        }
        fmt::print("{} valid configurations of {}\n{}", space.size().text(),
                   space.cartesianSize().text(), formatTable(rows));
    }
    return 0;
}

}  // namespace hone::cli
