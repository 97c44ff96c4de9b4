#include "core/search/strategy.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/search/learners.h"

namespace hone {
namespace {

/// Follows an order that is fixed beforehand, and skips what was told.
class FixedOrder final : public Strategy {
public:
    /// `walk` doesn't repeat itself.
    explicit FixedOrder(Space::Walk walk) : m_walk(std::move(walk)) {}

    std::optional<Configuration> ask() override {
        std::optional<Configuration> next = m_walk();
        while (next && m_toSkip.erase(*next) > 0) next = m_walk();
        if (next) m_pending.insert(*next);
        return next;
    }

    void tell(const Configuration& configuration, const Costs& /*costs*/) override {
        // What the walk has passed need not be kept, however long the search.
        if (m_pending.erase(configuration) == 0) m_toSkip.insert(configuration);
    }

    [[nodiscard]] bool learns() const override { return false; }

private:
    Space::Walk m_walk;
    std::set<Configuration> m_pending;
    std::set<Configuration> m_toSkip;
};

std::unique_ptr<Strategy> makeExhaustive(const Space& space, const SearchOptions& /*options*/) {
    return std::make_unique<FixedOrder>(space.enumerate());
}

std::unique_ptr<Strategy> makeRandom(const Space& space, const SearchOptions& options) {
    return std::make_unique<FixedOrder>(space.shuffle(options.seed));
}

std::unique_ptr<Strategy> makeAuto(const Space& space, const SearchOptions& options) {
    // A model would try about as many before it could tell that it is done.
    constexpr std::uint64_t small = 200;
    const std::uint64_t budget = options.budget.value_or(small);
    const bool whole = space.size().value <= budget && budget < openEnded;
    return whole ? makeExhaustive(space, options) : search::makeModelSearch(space, options);
}

struct Entry {
    const char* name;
    std::unique_ptr<Strategy> (*make)(const Space&, const SearchOptions&);
};

constexpr Entry strategies[]{{"auto", makeAuto},
                             {"exhaustive", makeExhaustive},
                             {"random", makeRandom},
                             {"genetic", search::makeGenetic},
                             {"annealing", search::makeAnnealing},
                             {"local", search::makeLocal}};

}  // namespace

std::vector<std::string> strategyNames() {
    std::vector<std::string> names;
    for (const Entry& entry : strategies) names.emplace_back(entry.name);
    return names;
}

std::unique_ptr<Strategy> makeStrategy(const Space& space, const SearchOptions& options) {
    for (const Entry& entry : strategies) {
        if (entry.name == options.strategy) return entry.make(space, options);
    }
    const std::vector<std::string> names = strategyNames();
    throw InputError(fmt::format("unknown strategy '{}' (there are {}){}", options.strategy,
                                 join(names, ", "), suggestion(options.strategy, names)));
}

std::unique_ptr<Strategy> makeListStrategy(std::vector<Configuration> configurations) {
    return std::make_unique<FixedOrder>(
        [list = std::move(configurations), seen = std::set<Configuration>(),
         next = std::size_t{0}]() mutable -> std::optional<Configuration> {
            while (next < list.size()) {
                const Configuration& configuration = list[next++];
                if (seen.insert(configuration).second) return configuration;
            }
            return std::nullopt;
        });
}

}  // namespace hone
