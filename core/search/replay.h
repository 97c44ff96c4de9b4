#pragma once

#include <unordered_map>

#include "core/search/history.h"

namespace hone {

/// Results with the parameters that their positions refer to.
struct Recording {
    std::vector<Parameter> parameters;
    std::vector<Observation> results;
};

/// Searches a space whose results are all known, as a live run would.
class Replay {
public:
    /// The space is the configurations recorded. Throws InputError where there is none.
    explicit Replay(const Recording& recording);

    [[nodiscard]] const Space& space() const { return m_space; }
    /// Results in the order proposed, which is also the order in which they finish. It ends early
    /// after a result that is `enough`.
    [[nodiscard]] std::vector<Observation> run(
        SearchOptions options, const std::function<bool(const Costs&)>& enough = {}) const;

private:
    Space m_space;
    std::unordered_map<Configuration, Costs, search::ConfigurationHash> m_costs;
};

}  // namespace hone
