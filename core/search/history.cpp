#include "core/search/history.h"

#include <algorithm>
#include <cmath>

#include "core/space/permutation.h"

namespace hone::search {

std::size_t ConfigurationHash::operator()(const Configuration& configuration) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t value : configuration) hash = space::scramble(hash + value + 1);
    return hash;
}

std::optional<Configuration> History::propose(std::optional<Configuration> choice) {
    while (!choice || !m_seen.insert(*choice).second) {
        choice = m_shuffled();
        if (!choice) return std::nullopt;
    }
    m_pending.push_back(*choice);
    return choice;
}

const Observation& History::record(const Configuration& configuration, const Costs& costs) {
    if (!m_seen.insert(configuration).second) std::erase(m_pending, configuration);
    m_results.push_back({configuration, succeeded(costs) ? costs : Costs()});
    return m_results.back();
}

bool succeeded(const Costs& costs) {
    return !costs.empty() &&
           std::ranges::all_of(costs, [](double cost) { return std::isfinite(cost); });
}

}  // namespace hone::search
