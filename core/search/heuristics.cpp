#include <algorithm>
#include <cmath>

#include "core/search/history.h"
#include "core/search/learners.h"
#include "core/search/merit.h"
#include "core/search/neighbourhood.h"

namespace hone::search {
namespace {

/// Starts at random, then follows a rule; where the rule finds nothing new, it draws at random
/// again.
class Heuristic : public Strategy {
public:
    Heuristic(const Space& space, const SearchOptions& options)
        : m_space(space),
          m_neighbourhood(space),
          m_random(options.seed),
          m_history(space, options.seed),
          m_objectives(options.objectives) {}

    std::optional<Configuration> ask() final {
        constexpr std::size_t randomStarts = 10;
        // Older results are forgotten, so that a proposal's cost has a limit.
        constexpr std::size_t remembered = 10'000;
        const std::span all(m_history.results());
        if (all.size() < randomStarts) return m_history.propose();
        const std::span recent = all.last(std::min(all.size(), remembered));
        return m_history.propose(
            choose(recent, meritsOf(recent, drawWeights(m_objectives, m_random))));
    }

    void tell(const Configuration& configuration, const Costs& costs) final {
        m_history.record(configuration, costs);
    }

    [[nodiscard]] bool learns() const final { return true; }

protected:
    static constexpr int mostTries = 64;

    virtual std::optional<Configuration> choose(std::span<const Observation> results,
                                                std::span<const float> merits) = 0;

    std::optional<Configuration> newNeighbour(const Configuration& centre) {
        for (int tries = 0; tries < mostTries; ++tries) {
            std::optional<Configuration> next = m_neighbourhood.step(centre, m_random);
            if (!next || m_history.isNew(*next)) return next;
        }
        return std::nullopt;
    }

    Space m_space;
    Neighbourhood m_neighbourhood;
    Random m_random;
    History m_history;
    std::size_t m_objectives;
};

/// Crosses two of the best, and mutates a child that is not new.
class Genetic final : public Heuristic {
    using Heuristic::Heuristic;

    std::optional<Configuration> choose(std::span<const Observation> results,
                                        std::span<const float> merits) override {
        constexpr std::size_t populationSize = 16;
        const std::vector<std::size_t> population = leaders(merits, populationSize);
        const auto parent = [&]() -> const Configuration& {
            const std::size_t winner =
                std::min(m_random() % population.size(), m_random() % population.size());
            return results[population[winner]].configuration;
        };
        for (int tries = 0; tries < mostTries; ++tries) {
            Configuration child = parent();
            const Configuration& other = parent();
            for (std::size_t at = 0; at < child.size(); ++at) {
                if (m_random() % 2 == 0) child[at] = other[at];
            }
            if (!m_space.contains(child)) continue;
            if (m_history.isNew(child) && m_random() % 3 != 0) return child;
            if (auto mutant = newNeighbour(child)) return mutant;
        }
        return std::nullopt;
    }
};

/// Walks from neighbour to neighbour, and accepts a worse one less often as it cools.
class Annealing final : public Heuristic {
    using Heuristic::Heuristic;

    std::optional<Configuration> choose(std::span<const Observation> results,
                                        std::span<const float> merits) override {
        // In shares of the best merit. It heats up again after each cycle, so it needs no budget.
        constexpr double hottest = 0.1;
        constexpr double coldest = 0.005;
        constexpr std::size_t cycle = 150;
        const std::size_t total = m_history.results().size();
        const std::size_t forgotten = total - results.size();
        if (m_current < forgotten) m_current = forgotten + leaders(merits, 1).front();
        for (m_judged = std::max(m_judged, forgotten); m_judged < total; ++m_judged) {
            const double heat =
                hottest * std::pow(coldest / hottest, 1.0 * (m_judged % cycle) / cycle);
            const double loss = merits[m_current - forgotten] - merits[m_judged - forgotten];
            if (loss <= heat * std::exponential_distribution()(m_random)) m_current = m_judged;
        }
        auto next = newNeighbour(results[m_current - forgotten].configuration);
        if (!next) m_current = total - 1;
        return next;
    }

    /// Positions among all results.
    std::size_t m_current = 0;
    std::size_t m_judged = 0;
};

/// Tries the neighbours of the best result that has any left.
class Local final : public Heuristic {
    using Heuristic::Heuristic;

    std::optional<Configuration> choose(std::span<const Observation> results,
                                        std::span<const float> merits) override {
        for (const std::size_t at : leaders(merits, m_surrounded.size() + 1)) {
            const Configuration& centre = results[at].configuration;
            if (m_surrounded.contains(centre)) continue;
            if (auto next = newNeighbour(centre)) return next;
            m_surrounded.insert(centre);
        }
        return std::nullopt;
    }

    ConfigurationSet m_surrounded;
};

}  // namespace

std::unique_ptr<Strategy> makeGenetic(const Space& space, const SearchOptions& options) {
    return std::make_unique<Genetic>(space, options);
}

std::unique_ptr<Strategy> makeAnnealing(const Space& space, const SearchOptions& options) {
    return std::make_unique<Annealing>(space, options);
}

std::unique_ptr<Strategy> makeLocal(const Space& space, const SearchOptions& options) {
    return std::make_unique<Local>(space, options);
}

}  // namespace hone::search
