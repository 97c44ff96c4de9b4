#pragma once

#include <unordered_set>

#include "core/search/strategy.h"

namespace hone::search {

struct ConfigurationHash {
    std::size_t operator()(const Configuration& configuration) const;
};
using ConfigurationSet = std::unordered_set<Configuration, ConfigurationHash>;

/// What a strategy has proposed, and what it was told.
class History {
public:
    History(const Space& space, std::uint64_t seed) : m_shuffled(space.shuffle(seed)) {}

    [[nodiscard]] bool isNew(const Configuration& configuration) const {
        return !m_seen.contains(configuration);
    }
    /// In the order told. A cost that is not finite makes a failure.
    [[nodiscard]] const std::vector<Observation>& results() const { return m_results; }
    /// In the order proposed.
    [[nodiscard]] const std::vector<Configuration>& pending() const { return m_pending; }

    /// Makes `choice` pending, or else a new configuration at random. Nothing once none is left.
    std::optional<Configuration> propose(std::optional<Configuration> choice = {});
    const Observation& record(const Configuration& configuration, const Costs& costs);

private:
    Space::Walk m_shuffled;
    ConfigurationSet m_seen;
    std::vector<Observation> m_results;
    std::vector<Configuration> m_pending;
};

/// False for a failure, and where a cost is not finite.
bool succeeded(const Costs& costs);

}  // namespace hone::search
