#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/search/learners.h"
#include "core/search/neighbourhood.h"
#include "core/search/stall.h"
#include "core/search/surrogate.h"

namespace hone::search {
namespace {

/// The candidates for one proposal: new configurations, with what each promises.
class Shortlist {
public:
    Shortlist(const Surrogate& model, const History& history)
        : m_model(model), m_history(history) {}

    void add(std::vector<Configuration> more) {
        std::erase_if(more, [&](const Configuration& one) {
            return !m_history.isNew(one) || !m_considered.insert(one).second;
        });
        std::ranges::copy(m_model.promises(more), std::back_inserter(m_promises));
        std::ranges::move(more, std::back_inserter(m_candidates));
    }

    [[nodiscard]] std::vector<Configuration> best(std::size_t count) const {
        std::vector<Configuration> result;
        for (const std::size_t at : leaders(m_promises, count)) result.push_back(m_candidates[at]);
        return result;
    }

private:
    const Surrogate& m_model;
    const History& m_history;
    ConfigurationSet m_considered;
    std::vector<Configuration> m_candidates;
    std::vector<float> m_promises;
};

/// Proposes what a model of the results so far expects to gain most from.
class ModelSearch final : public Strategy {
public:
    ModelSearch(const Space& space, const SearchOptions& options)
        : m_space(space),
          m_budget(options.budget),
          m_inFlight(options.inFlight),
          m_random(options.seed),
          m_history(space, options.seed),
          m_objectives(options.objectives),
          m_neighbourhood(space),
          m_encoding(space),
          m_unadvised(m_encoding, {}) {
        constexpr std::size_t mostPriors = 4;
        std::vector<Advice> all;
        for (const Prior& prior : options.priors) {
            if (all.size() == mostPriors) break;
            if (auto advice = Advice::from(prior, space, m_encoding, m_objectives, m_random))
                all.push_back(std::move(*advice));
        }
        if (!all.empty()) m_advised.emplace(m_encoding, std::move(all));
    }

    std::optional<Configuration> ask() override {
        if (givenUp()) return std::nullopt;
        return m_history.propose(learns() ? choose() : std::nullopt);
    }

    void tell(const Configuration& configuration, const Costs& costs) override {
        m_stall.observe(m_history.record(configuration, costs).costs);
    }

    /// A space that may be tried whole is finished at random while the model finds nothing more.
    [[nodiscard]] bool learns() const override {
        constexpr std::size_t longStall = 500;
        constexpr std::uint64_t largestSwept = 1'000'000;
        return m_stall.length() < longStall ||
               m_space.size().value > std::min(m_budget.value_or(0), largestSwept);
    }

    [[nodiscard]] std::string ending() const override {
        if (!givenUp()) return {};
        return fmt::format(
            "Stopped by itself, since {}. A budget makes it search further.",
            m_stall.anySucceeded()
                ? fmt::format("the last {} configurations gained less than 1%", m_stall.length())
                : fmt::format("all {} configurations tried failed", m_stall.length()));
    }

    [[nodiscard]] std::optional<std::uint64_t> patienceLeft() const override {
        if (m_budget) return {};
        return patience() - std::min(patience(), m_stall.length());
    }

private:
    /// How many results in a row may gain nothing.
    [[nodiscard]] std::size_t patience() const {
        constexpr std::size_t mostFailures = 1000;
        if (!m_stall.anySucceeded()) return mostFailures;
        const auto choices = std::ranges::count_if(
            m_space.parameters(),
            [](const Parameter& parameter) { return parameter.values.size() > 1; });
        const std::size_t untilLastGain = m_history.results().size() - m_stall.length();
        return std::max(80 + 10 * choices + m_inFlight, untilLastGain);
    }

    [[nodiscard]] bool givenUp() const { return patienceLeft() == 0U; }

    Sample sampleOf(std::span<const float> merits) {
        // These bound the cost of a proposal.
        constexpr std::size_t mostFitted = 128;
        constexpr std::size_t mostPending = 64;
        Sample sample{.total = merits.size()};
        for (const std::size_t at : representatives(merits, mostFitted, m_random)) {
            sample.configurations.push_back(m_history.results()[at].configuration);
            sample.merits.push_back(merits[at]);
        }
        standardise(sample.merits);
        const std::span pending(m_history.pending());
        std::ranges::copy(pending.last(std::min(pending.size(), mostPending)),
                          std::back_inserter(sample.configurations));
        return sample;
    }

    /// The models with and without advice share the proposals by how well each explains the
    /// results.
    const Surrogate& fit(const Sample& sample) {
        const float without = m_unadvised.fit(sample);
        if (!m_advised) return m_unadvised;
        constexpr float oddsAtFirst = 8;
        constexpr float leastShare = 0.1F;
        const float odds = oddsAtFirst * std::exp(m_advised->fit(sample) - without);
        m_owedToUnadvised += std::max(leastShare, 1 / (1 + odds));
        if (m_owedToUnadvised < 0.5F) return *m_advised;
        m_owedToUnadvised -= 1;
        return m_unadvised;
    }

    std::optional<Configuration> choose() {
        const std::vector<float> merits =
            meritsOf(m_history.results(), drawWeights(m_objectives, m_random));
        const Surrogate& model = fit(sampleOf(merits));
        Shortlist shortlist(model, m_history);
        for (const Advice& advice : model.advice()) shortlist.add(advice.favourites());
        // A model that knows nothing is least sure of the corners. Few candidates keep it off them.
        const bool blind = merits.empty();
        shortlist.add(m_space.samples(m_random, blind ? 32 : 128));
        if (!blind) refine(shortlist, merits);
        constexpr std::size_t carriedOver = 32;
        m_runnersUp = shortlist.best(carriedOver);
        return m_runnersUp.empty() ? std::nullopt : std::optional(m_runnersUp.front());
    }

    /// Looks around the best results, then climbs from the best candidate.
    void refine(Shortlist& shortlist, std::span<const float> merits) {
        shortlist.add(m_runnersUp);
        const auto addAround = [&](const Configuration& centre) {
            // With many parameters there are too many neighbours to rate.
            constexpr std::size_t mostNeighbours = 80;
            shortlist.add(m_neighbourhood.around(centre, mostNeighbours, m_random));
        };
        for (const std::size_t at : leaders(merits, 2))
            addAround(m_history.results()[at].configuration);
        constexpr int mostClimbs = 3;
        std::vector<Configuration> summit;
        for (int climb = 0; climb < mostClimbs && summit != shortlist.best(1); ++climb) {
            summit = shortlist.best(1);
            addAround(summit.front());
        }
    }

    Space m_space;
    std::optional<std::uint64_t> m_budget;
    std::size_t m_inFlight;
    Random m_random;
    History m_history;
    std::size_t m_objectives;
    Stall m_stall;
    Neighbourhood m_neighbourhood;
    Encoding m_encoding;
    Surrogate m_unadvised;
    std::optional<Surrogate> m_advised;
    /// In proposals.
    float m_owedToUnadvised = 0;
    std::vector<Configuration> m_runnersUp;
};

}  // namespace

std::unique_ptr<Strategy> makeModelSearch(const Space& space, const SearchOptions& options) {
    return std::make_unique<ModelSearch>(space, options);
}

}  // namespace hone::search
