#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/exchange/json_values.h"
#include "core/export/best_choices.h"
#include "core/export/writers.h"

namespace hone {
namespace {

/// Kernel Launcher tells problems apart only by their size.
void requireOneProblem(std::span<const Run> runs, std::span<const BestChoice> choices) {
    for (const std::string& name : problemParameters(runs)) {
        for (const BestChoice& choice : choices) {
            if (*choice.value(name) == *choices.front().value(name)) continue;
            throw InputError(fmt::format(
                "'{}' changes the problem, which wisdom cannot say; export a header instead",
                name));
        }
    }
}

}  // namespace

void writeWisdom(const Store& store, std::span<const Run> runs, std::ostream& out,
                 std::vector<std::string>& notes) {
    const std::vector<BestChoice> choices = bestChoices(store, runs, notes);
    requireOneProblem(runs, choices);
    const Run& latest = *choices.front().run;
    std::vector<std::string> names;
    for (const Parameter& parameter : latest.parameters) names.push_back(parameter.name);
    out << jsonText({{"version", "1.0"},
                     {"objective", "time"},
                     {"tunable_parameters", names},
                     {"key", latest.kernel}})
        << '\n';
    // Only winners, since Kernel Launcher takes the lowest time, whatever the objective was.
    for (const BestChoice& choice : choices) {
        const Run& run = *choice.run;
        const double time = choice.result.metrics[metric::Time];
        if (std::isnan(time) || !std::ranges::is_permutation(run.parameters, latest.parameters, {},
                                                             &Parameter::name, &Parameter::name)) {
            notes.push_back(
                fmt::format("Run {} is left out: it has {}.", run.id,
                            std::isnan(time) ? "no times" : "other parameters than the latest"));
            continue;
        }
        Json values = Json::array();
        for (const std::string& name : names) values.push_back(toJson(*choice.value(name)));
        out << jsonText({{"config", values},
                         {"problem_size",
                          run.problemSize.empty() ? Json::array({1}) : Json(run.problemSize)},
                         {"time", time},
                         {"environment", {{"device_name", run.deviceName}}}})
            << '\n';
    }
}

}  // namespace hone
