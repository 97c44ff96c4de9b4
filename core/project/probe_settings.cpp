#include "core/project/probe_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/power/knob_names.h"
#include "core/profile/counters.h"
#include "core/project/names.h"

namespace hone {
namespace {

using NameSet = std::set<std::string>;

bool hasMetric(const NameSet& names, metric::Index metric) {
    return names.contains(builtinMetrics()[metric].name);
}

/// These, and all that their formulas lead to.
NameSet withIngredients(const Kernel& kernel, NameSet names) {
    // A formula names only the metrics before it.
    for (std::size_t at = kernel.metrics.size(); at-- > 0;) {
        const UserMetric& user = kernel.metrics[at];
        if (!names.contains(user.metric.name)) continue;
        for (const std::string& name : user.formula.names()) names.insert(name);
    }
    return names;
}

NameSet namesOfObjectives(const Kernel& kernel) {
    NameSet names(kernel.otherObjectives.begin(), kernel.otherObjectives.end());
    names.insert(kernel.objective);
    return withIngredients(kernel, names);
}

NameSet namesOfLimits(const Kernel& kernel) {
    NameSet names;
    for (const Expression& limit : kernel.limits) {
        for (const std::string& name : limit.names()) names.insert(name);
    }
    return withIngredients(kernel, names);
}

bool needsEnergy(const NameSet& names) {
    return hasMetric(names, metric::Energy) || hasMetric(names, metric::EnergyError) ||
           hasMetric(names, metric::Power);
}

/// A result that another beats in both time and energy cannot win, unless more than those decides.
EnergyFor energyScope(const Kernel& kernel) {
    if (needsEnergy(namesOfLimits(kernel))) return EnergyFor::All;
    NameSet deciding = namesOfObjectives(kernel);
    if (!needsEnergy(deciding)) return EnergyFor::Contenders;
    for (const metric::Index index :
         {metric::Time, metric::Bandwidth, metric::Throughput, metric::Energy})
        deciding.erase(builtinMetrics()[index].name);
    for (const UserMetric& user : kernel.metrics) deciding.erase(user.metric.name);
    for (const auto& [name, value] : kernel.constants) deciding.erase(name);
    return deciding.empty() ? EnergyFor::Contenders : EnergyFor::All;
}

void addCounters(Kernel& kernel, std::span<const std::string> names, const Location& location) {
    for (const std::string& name : names) {
        if (name.find("__") == std::string::npos || !isIdentifier(counterMetric(name).name)) {
            throw InputError(location,
                             fmt::format("'{}' is not the name of a counter, such as '{}'", name,
                                         quickCounters().front()));
        }
        if (!contains(kernel.counters, name)) kernel.counters.push_back(name);
    }
}

void findKnobs(Kernel& kernel) {
    for (std::size_t at = 0; at < kernel.parameters.size(); ++at) {
        const Parameter& parameter = kernel.parameters[at];
        const std::optional<Knob> knob = knobNamed(parameter.name);
        if (!knob) continue;
        if (!kernel.knobs.emplace(*knob, at).second)
            throw InputError(kernel.location, fmt::format("two parameters set {}", nameOf(*knob)));
        if (!std::ranges::all_of(parameter.values, &Value::isNumber))
            throw InputError(kernel.location, fmt::format("'{}' takes numbers", parameter.name));
    }
}

}  // namespace

bool dependsOn(const Kernel& kernel, const std::string& name, metric::Index metric) {
    return hasMetric(withIngredients(kernel, {name}), metric);
}

bool objectivesUse(const Kernel& kernel, metric::Index metric) {
    return hasMetric(namesOfObjectives(kernel), metric);
}

void readCounters(Kernel& kernel, const Node& table) {
    for (const Node& item : table.itemsOf("counters")) {
        if (item.isText()) {
            addCounters(kernel, std::array{item.text()}, item.location);
        } else if (item.flag()) {
            addCounters(kernel, quickCounters(), item.location);
        }
    }
}

void readEnergy(Kernel& kernel, const Node& table) {
    NameSet named = namesOfLimits(kernel);
    named.merge(namesOfObjectives(kernel));
    for (const UserMetric& user : kernel.metrics) {
        for (const std::string& name : user.formula.names()) named.insert(name);
    }
    const bool needed = needsEnergy(named);
    const Node* given = table.find("energy");
    if (given != nullptr && given->isText()) {
        kernel.energy =
            given->choice({"contenders", "all"}) == 0 ? energyScope(kernel) : EnergyFor::All;
    } else if (given != nullptr ? given->flag() : needed) {
        kernel.energy = energyScope(kernel);
    } else if (needed) {
        given->fail("the project names energy or power, so they must be measured");
    }
}

void completeProbes(Kernel& kernel, const LoadOptions& options) {
    if (options.energy && kernel.energy == EnergyFor::None) kernel.energy = energyScope(kernel);
    if (options.counters) {
        addCounters(kernel, options.counters->empty() ? quickCounters() : *options.counters,
                    {"--counters"});
    }
    findKnobs(kernel);
}

}  // namespace hone
