#include "core/schedule/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/space/configuration_map.h"
#include "core/space/space.h"
#include "core/store/store.h"

namespace hone {
namespace {

/// Those of the first size's configurations that are valid at another size, in its positions.
std::vector<Configuration> validAt(const Kernel& kernel, const Kernel& first,
                                   const std::set<Configuration>& candidates) {
    const Space space(kernel.parameters, kernel.constraints, kernel.constants);
    const ConfigurationMap map(first.parameters, kernel.parameters);
    std::vector<Configuration> valid;
    for (const Configuration& candidate : candidates) {
        if (const auto own = map(candidate); own && space.contains(*own)) valid.push_back(*own);
    }
    return valid;
}

/// How many times worse than the best, whichever the objective's direction.
double ratioOf(const Run& run, const Result& result, const Result& best) {
    const double value = std::abs(result.metrics[run.objective]);
    const double target = std::abs(best.metrics[run.objective]);
    return value == target ? 1 : std::max(value / target, target / value);
}

/// Each size's results, by the configuration in the first size's positions.
using CrossResults = std::vector<std::map<Configuration, Result>>;

void chooseOverall(const std::set<Configuration>& candidates, const CrossResults& results,
                   SweepSummary& summary) {
    for (const Configuration& candidate : candidates) {
        if (!std::ranges::all_of(results,
                                 [&](const auto& atSize) { return atSize.contains(candidate); }))
            continue;
        double logSum = 0;
        for (std::size_t at = 0; at < results.size(); ++at) {
            const SweepPoint& point = summary.points[at];
            logSum +=
                std::log(ratioOf(point.search.run, results[at].at(candidate), point.best.value()));
        }
        const double slowdown = std::exp(logSum / static_cast<double>(results.size()));
        if (summary.overall && slowdown >= summary.slowdown) continue;
        summary.overall = candidate;
        summary.slowdown = slowdown;
    }
    for (std::size_t at = 0; summary.overall && at < results.size(); ++at)
        summary.points[at].overall = results[at].at(*summary.overall);
}

}  // namespace

std::vector<SweepSize> loadSweep(const std::filesystem::path& file, LoadOptions options,
                                 const std::string& constant, const Expression& values) {
    constexpr std::size_t most = 256;
    const Value listed = values.evaluate({});
    const auto* list = std::get_if<Value::List>(&listed.data);
    if (list == nullptr || list->empty() || list->size() > most) {
        throw InputError(values.location(),
                         fmt::format("'{}' is not a list of 1 to {} values", values.text(), most));
    }
    std::vector<SweepSize> sizes;
    for (const Value& value : *list) {
        options.constants[constant] = value;
        const Kernel& kernel =
            sizes.emplace_back(SweepSize{constant + "=" + value.text(), loadKernel(file, options)})
                .kernel;
        if (!kernel.comparable &&
            std::ranges::any_of(kernel.parameters, [](const Parameter& parameter) {
                return parameter.changesProblem && parameter.values.size() > 1;
            })) {
            throw InputError(
                kernel.location,
                "a sweep needs one winner for each size, but a parameter changes the problem");
        }
    }
    return sizes;
}

SweepSummary sweep(std::span<const SweepSize> sizes, TuneOptions options, TuneObserver& observer,
                   Control& control) {
    const Kernel& first = sizes.front().kernel;
    if (options.database.empty()) options.database = defaultDatabase(first.projectPath);
    const std::optional<std::vector<Configuration>> listed = options.configurations;
    const std::string prefix = options.label.empty() ? "" : options.label + ", ";
    SweepSummary summary;
    std::set<Configuration> candidates;
    for (const auto& [label, kernel] : sizes) {
        options.label = prefix + label;
        if (listed)
            options.configurations = validAt(kernel, first, {listed->begin(), listed->end()});
        SweepPoint& point =
            summary.points.emplace_back(SweepPoint{tune(kernel, options, observer, control)});
        if (!point.search.winners.empty()) point.best = point.search.winners.front();
        if (control.stopped()) return summary;
        for (const Finalist& finalist : point.search.finalists) {
            if (auto shared = ConfigurationMap(kernel.parameters,
                                               first.parameters)(finalist.result.configuration))
                candidates.insert(*shared);
        }
    }

    CrossResults results;
    for (const auto& [label, kernel] : sizes) {
        SweepPoint& point = summary.points[results.size()];
        const TuneOptions cross{.device = options.device,
                                .sharedWith = options.sharedWith,
                                .database = options.database,
                                .budget = INT64_MAX,
                                .timeBudget = Seconds(INFINITY),
                                .configurations = validAt(kernel, first, candidates),
                                .check = options.check,
                                .allowClockChanges = options.allowClockChanges,
                                .label = prefix + label + ", leaders of all sizes"};
        const Run run = tune(kernel, cross, observer, control).run;
        if (control.stopped()) return summary;
        const ConfigurationMap toFirst(kernel.parameters, first.parameters);
        auto& atSize = results.emplace_back();
        // The size's own leaders have just been timed again, beside the others.
        if (point.best && toFirst(point.best->configuration)) point.best.reset();
        Store(options.database).forEachResult(run, [&](const Result& result) {
            if (!costOf(run, result)) return;
            atSize[toFirst(result.configuration).value()] = result;
            if (!point.best || costOf(run, result) < costOf(run, *point.best)) point.best = result;
        });
    }
    chooseOverall(candidates, results, summary);
    return summary;
}

}  // namespace hone
