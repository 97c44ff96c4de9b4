#include "core/search/replay.h"

namespace hone {
namespace {

std::vector<Configuration> configurationsOf(const Recording& recording) {
    std::vector<Configuration> configurations;
    configurations.reserve(recording.results.size());
    for (const Observation& result : recording.results)
        configurations.push_back(result.configuration);
    return configurations;
}

}  // namespace

Replay::Replay(const Recording& recording)
    : m_space(Space::of(recording.parameters, configurationsOf(recording))) {
    for (const auto& [configuration, costs] : recording.results) m_costs[configuration] = costs;
}

std::vector<Observation> Replay::run(SearchOptions options,
                                     const std::function<bool(const Costs&)>& enough) const {
    const std::uint64_t budget = options.budget.value_or(openEnded);
    // A replay is judged by its order, also where it may try everything.
    if (options.budget && budget >= m_costs.size()) options.budget = openEnded;
    const std::unique_ptr<Strategy> strategy = makeStrategy(m_space, options);
    std::vector<Observation> tried;
    for (std::size_t told = 0;; ++told) {
        while (tried.size() < budget && tried.size() - told < options.inFlight) {
            const std::optional<Configuration> next = strategy->ask();
            if (!next) break;
            tried.push_back({*next, m_costs.at(*next)});
            if (enough && enough(tried.back().costs)) return tried;
        }
        if (told == tried.size()) return tried;
        strategy->tell(tried[told].configuration, tried[told].costs);
    }
}

}  // namespace hone
