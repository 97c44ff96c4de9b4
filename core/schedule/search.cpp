#include "core/schedule/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/parallel.h"
#include "core/remote/device_name.h"
#include "core/schedule/planner.h"

namespace hone {
namespace {

/// A search of its own for each problem, in turn. One search would settle on the easiest problem.
class PerProblem final : public Strategy {
public:
    PerProblem(const Kernel& kernel, const std::set<Configuration>& problems, SearchOptions options)
        : m_kernel(kernel) {
        const std::vector<Prior> priors = std::move(options.priors);
        options.inFlight = std::max<std::size_t>(1, options.inFlight / problems.size());
        for (const Configuration& problem : problems) {
            std::vector<Expression> constraints = kernel.constraints;
            for (std::size_t at = 0; at < problem.size(); ++at) {
                const Parameter& parameter = kernel.parameters[at];
                if (parameter.changesProblem)
                    constraints.emplace_back(fmt::format("{} == {}", parameter.name,
                                                         parameter.values[problem[at]].literal()));
            }
            options.priors = priors;
            for (Prior& prior : options.priors) {
                std::erase_if(prior, [&](const Observation& seen) {
                    return contestOf(kernel, seen.configuration) != problem;
                });
            }
            std::erase_if(options.priors, [](const Prior& prior) { return prior.empty(); });
            try {
                m_searches.emplace(
                    problem,
                    makeStrategy(Space(kernel.parameters, constraints, kernel.constants), options));
            } catch (const InputError&) {
                // The whole space has been built, so only the constraints can have emptied this
                // part.
            }
        }
        m_turn = m_searches.begin();
    }

    std::optional<Configuration> ask() override {
        for (std::size_t asked = 0; asked < m_searches.size(); ++asked) {
            std::optional<Configuration> proposal = m_turn->second->ask();
            if (++m_turn == m_searches.end()) m_turn = m_searches.begin();
            if (proposal) return proposal;
        }
        return {};
    }

    void tell(const Configuration& configuration, const Costs& costs) override {
        m_searches.at(contestOf(m_kernel, configuration))->tell(configuration, costs);
    }

    [[nodiscard]] bool learns() const override { return true; }

    [[nodiscard]] std::string ending() const override {
        return fmt::format("For each of the {} problems, more search is unlikely to pay.",
                           m_searches.size());
    }

private:
    const Kernel& m_kernel;
    std::map<Configuration, std::unique_ptr<Strategy>> m_searches;
    decltype(m_searches)::iterator m_turn;
};

std::size_t inFlightFor(const TuneOptions& options) {
    const std::size_t devices = 1 + options.sharedWith.size();
    // One for each compile worker, and one on each device. A distant one needs some under way too.
    if (DeviceName(options.device).place.empty()) return usableCores() + devices;
    return std::max<std::size_t>(16, 3 * devices);
}

}  // namespace

Search::Search(const Kernel& searched, const TuneOptions& options)
    : kernel(searched),
      space(kernel.parameters, kernel.constraints, kernel.constants),
      settings{.strategy = options.strategy.value_or(kernel.strategy.value_or("auto")),
               .seed = options.seed.value_or(kernel.seed.value_or(0)),
               .budget = options.budget ? options.budget : kernel.budget,
               .objectives = 1 + kernel.otherObjectives.size(),
               .inFlight = inFlightFor(options)},
      timeBudget(options.timeBudget ? options.timeBudget : kernel.timeBudget),
      listed(options.configurations) {
    // With a time budget, the strategy must not stop by itself.
    if (timeBudget && !settings.budget) settings.budget = openEnded;
    strategy = listed ? makeListStrategy(*options.configurations) : makeStrategy(space, settings);
    const long double available = listed ? options.configurations->size() : space.size().value;
    total = static_cast<std::uint64_t>(
        std::min<long double>(available, settings.budget.value_or(INT64_MAX)));
    if (listed) settings.strategy = "list";
}

void Search::begin(std::vector<Prior> priors) {
    SearchOptions informed = settings;
    informed.priors = std::move(priors);
    const std::set<Configuration> problems =
        kernel.comparable ? std::set<Configuration>() : problemsOf(kernel);
    if (problems.size() > 1) {
        strategy = std::make_unique<PerProblem>(kernel, problems, std::move(informed));
    } else if (!informed.priors.empty()) {
        strategy = makeStrategy(space, informed);
    }
}

}  // namespace hone
