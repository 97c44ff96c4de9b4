#include "core/suite/winners.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/exchange/json_values.h"
#include "core/project/document.h"
#include "core/project/parameters.h"
#include "core/space/space.h"
#include "core/store/store.h"

namespace hone {
namespace {

std::vector<Winner> readWinners(const std::filesystem::path& file) {
    std::vector<Winner> winners;
    if (!exists(file)) return winners;
    const Node root = parseJson(readFile(file), file);
    for (const Node& item : root.at("winners").items()) {
        Winner& winner =
            winners.emplace_back(Winner{item.at("kernel").text(), item.at("api").text(),
                                        item.at("device").text(), item.at("size").nonNegative()});
        for (const Node& parameter : item.membersOf("parameters"))
            winner.parameters[parameter.key] = parameter.literal();
    }
    return winners;
}

std::optional<Configuration> configurationOf(const Kernel& kernel, const Winner& winner) {
    Configuration configuration;
    for (const Parameter& parameter : kernel.parameters) {
        const auto value = winner.parameters.find(parameter.name);
        const auto position =
            value != winner.parameters.end() ? valueIndex(parameter, value->second) : std::nullopt;
        if (!position) return {};
        configuration.push_back(*position);
    }
    return brokenConstraint(kernel, configuration) == nullptr ? std::optional(configuration)
                                                              : std::nullopt;
}

}  // namespace

double targetSizeOf(const Kernel& kernel) {
    const auto size = kernel.constants.find("size");
    return size != kernel.constants.end() ? size->second.number() : 1;
}

std::vector<Winner> storedWinners(const std::filesystem::path& database) {
    std::vector<Winner> winners;
    const Store store(database);
    for (const Run& run : store.runs()) {
        if (std::isnan(run.suiteSize)) continue;
        const std::vector<Finalist> finalists = store.finalists(run);
        if (finalists.empty() || !finalists.front().winner) continue;
        Winner winner{run.kernel, apiOf(run.device), run.deviceName, run.suiteSize};
        bindValues(run.parameters, finalists.front().result.configuration, winner.parameters);
        winners.push_back(std::move(winner));
    }
    std::ranges::reverse(winners);
    return winners;
}

std::vector<Winner> shippedWinners(const std::filesystem::path& project) {
    return readWinners(project.parent_path() / "winners.json");
}

void saveWinners(std::vector<Winner> winners, const std::filesystem::path& file) {
    std::ranges::move(readWinners(file), std::back_inserter(winners));
    std::map<std::tuple<std::string, std::string, std::string, double>, std::string> lines;
    for (const Winner& winner : winners) {
        Json json{{"kernel", winner.kernel},
                  {"api", winner.api},
                  {"device", winner.deviceName},
                  {"size", std::llround(winner.size)}};
        for (const auto& [name, value] : winner.parameters)
            json["parameters"][name] = toJson(value);
        lines.try_emplace({winner.kernel, winner.api, winner.deviceName, winner.size},
                          jsonText(json));
    }
    std::string text;
    for (const auto& [key, line] : lines) text += (text.empty() ? "\n" : ",\n") + line;
    writeFile(file, "{\"winners\":[" + text + "\n]}\n");
}

Configuration startingPoint(const Kernel& kernel) {
    if (kernel.defaultConfiguration) return *kernel.defaultConfiguration;
    return Space(kernel.parameters, kernel.constraints, kernel.constants).enumerate()().value();
}

std::optional<Configuration> bestKnown(const Kernel& kernel, const DeviceInfo& device,
                                       std::span<const Winner> winners) {
    std::optional<Configuration> best;
    std::pair<bool, double> nearest;
    for (const Winner& winner : winners) {
        const bool foreign = winner.deviceName != device.name;
        if (winner.kernel != kernel.name || winner.api != apiOf(device.id) ||
            (foreign && device.isCpu))
            continue;
        const std::pair distance(foreign, std::abs(std::log(winner.size / targetSizeOf(kernel))));
        if (best && distance >= nearest) continue;
        if (const std::optional<Configuration> configuration = configurationOf(kernel, winner)) {
            best = configuration;
            nearest = distance;
        }
    }
    return best;
}

}  // namespace hone
