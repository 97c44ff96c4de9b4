#include "core/schedule/clock_sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/power/clock_model.h"
#include "core/project/load.h"
#include "core/project/probe_settings.h"
#include "core/space/space.h"
#include "core/store/store.h"

namespace hone {
namespace {

constexpr std::size_t sweptClocks = 8;

/// The default configuration, or else the first, at clocks from the lowest to the highest.
std::vector<Configuration> sweepOf(const Kernel& kernel, std::size_t position) {
    const Space space(kernel.parameters, kernel.constraints, kernel.constants);
    Configuration configuration = kernel.defaultConfiguration.value_or(space.enumerate()().value());
    const Value::List& values = kernel.parameters[position].values;
    std::vector<Configuration> valid;
    for (std::uint32_t& at = configuration[position] = 0; at < values.size(); ++at) {
        if (space.contains(configuration)) valid.push_back(configuration);
    }
    if (valid.size() < values.size()) return {};
    std::ranges::sort(valid, {},
                      [&](const Configuration& each) { return values[each[position]].number(); });
    std::vector<Configuration> spread;
    for (std::size_t at = 0; at < sweptClocks; ++at)
        spread.push_back(valid[at * (valid.size() - 1) / (sweptClocks - 1)]);
    return spread;
}

}  // namespace

std::optional<Kernel> narrowClocks(const Kernel& kernel, const TuneOptions& options,
                                   TuneObserver& observer, Control& control) {
    if (!kernel.knobs.contains(Knob::Clock) || kernel.energy != EnergyFor::Contenders ||
        !objectivesUse(kernel, metric::Energy) || !kernel.limits.empty() ||
        options.configurations ||
        options.strategy.value_or(kernel.strategy.value_or("")) == "exhaustive")
        return {};
    const std::size_t position = kernel.knobs.at(Knob::Clock);
    const Parameter& clock = kernel.parameters[position];
    constexpr Seconds leastBudget{30};
    if (clock.values.size() <= sweptClocks ||
        options.timeBudget.value_or(kernel.timeBudget.value_or(leastBudget)) < leastBudget)
        return {};

    Kernel swept = kernel;
    swept.energy = EnergyFor::All;
    // So that its final round doesn't measure them all again.
    swept.objective = builtinMetrics()[metric::Time].name;
    swept.otherObjectives.clear();
    TuneOptions sweep = options;
    if (sweep.database.empty()) sweep.database = defaultDatabase(kernel.projectPath);
    sweep.configurations = sweepOf(kernel, position);
    if (sweep.configurations->empty()) return {};
    sweep.budget = sweptClocks;
    sweep.timeBudget = Seconds(INFINITY);
    sweep.label += sweep.label.empty() ? "clock sweep" : ", clock sweep";
    const Run run = tune(swept, sweep, observer, control).run;
    if (run.state != RunState::Finished) return {};
    std::vector<ClockPoint> points;
    Store(sweep.database).forEachResult(run, [&](const Result& result) {
        if (result.metrics[metric::Power] > 0)
            points.push_back({clock.values[result.configuration[position]].number(),
                              result.metrics[metric::Power], result.metrics[metric::Time]});
    });
    Kernel narrowed = kernel;
    if (points.size() < sweptClocks) {
        narrowed.notes.push_back(fmt::format(
            "The clock sweep in run {} is incomplete, so all clocks are tried.", run.id));
        return narrowed;
    }

    std::vector<double> clocks;
    for (const Value& value : clock.values) clocks.push_back(value.number());
    auto [least, most] = ClockModel(points).thrifty(clocks);
    // A higher clock costs energy but buys time.
    if (kernel.objective != builtinMetrics()[metric::Energy].name ||
        !kernel.otherObjectives.empty())
        most = std::ranges::max(clocks);
    std::string constraint = fmt::format("{} <= {} <= {}", least, clock.name, most);
    // The default stays, as the measure of the gain and perhaps as the reference.
    if (kernel.defaultConfiguration)
        constraint += fmt::format(" or {} == {}", clock.name,
                                  clock.values[(*kernel.defaultConfiguration)[position]].literal());
    narrowed.constraints.emplace_back(constraint);
    narrowed.notes.push_back(
        fmt::format("By the clock sweep in run {}, only {} from {} to {} is worth trying.", run.id,
                    clock.name, least, most));
    return narrowed;
}

}  // namespace hone
