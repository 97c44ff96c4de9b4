#include "core/schedule/priors.h"

#include <algorithm>
#include <set>

#include "core/space/configuration_map.h"

namespace hone {
namespace {

std::vector<std::string> objectiveNames(const Run& run) {
    std::vector<std::string> names{run.metrics[run.objective].name};
    for (const std::size_t metric : run.otherObjectives) names.push_back(run.metrics[metric].name);
    return names;
}

Prior priorFrom(const Store& store, const Run& earlier, const Run& run) {
    const ConfigurationMap map(earlier.parameters, run.parameters);
    Prior prior;
    store.forEachResult(earlier, [&](const Result& result) {
        if (auto configuration = map(result.configuration))
            prior.push_back({std::move(*configuration), costsOf(earlier, result)});
    });
    return prior;
}

}  // namespace

std::vector<Prior> findPriors(const Store& store, const Run& run) {
    constexpr std::size_t most = 3;
    constexpr std::size_t fewestResults = 8;
    std::vector<Prior> priors;
    // Of runs that resumed each other, the last has it all. This run's own are resumed instead.
    std::set<std::string> commands{run.command};
    const std::vector<Run> runs = store.runs();
    for (auto earlier = runs.rbegin(); earlier != runs.rend() && priors.size() < most; ++earlier) {
        if (earlier->kernel != run.kernel || objectiveNames(*earlier) != objectiveNames(run) ||
            commands.contains(earlier->command))
            continue;
        Prior prior = priorFrom(store, *earlier, run);
        if (std::ranges::count_if(prior, [](const Observation& seen) {
                return !seen.costs.empty();
            }) < std::ptrdiff_t{fewestResults})
            continue;
        commands.insert(earlier->command);
        priors.push_back(std::move(prior));
    }
    return priors;
}

}  // namespace hone
