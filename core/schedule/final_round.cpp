#include "core/schedule/final_round.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/measure/statistics.h"
#include "core/profile/counters.h"
#include "core/project/probe_settings.h"
#include "core/schedule/energy_front.h"

namespace hone {
namespace {

struct Entrant {
    Record record;
    Plan plan;
    std::vector<float> cold;
    std::vector<float> warm;
};

class FinalRound {
public:
    FinalRound(Planner& planner, Crew& crew, Ledger& ledger, const std::function<void()>& tick)
        : m_planner(planner),
          m_crew(crew),
          m_ledger(ledger),
          m_tick(tick),
          m_energyFront(planner, crew, ledger, tick) {}

    std::vector<Finalist> run() {
        m_crew.narrow();
        // Each one that fails now leaves the standings, and lets another in.
        do {
            m_energyFront.complete();
        } while (!admitLeaders() || !timeInTurn());
        return ranked();
    }

private:
    [[nodiscard]] std::set<std::int64_t> leaderIds() const {
        const Standings& standings = m_ledger.standings();
        const Run& run = m_ledger.run();
        const std::size_t most = standings.leaders.size() > 4 ? 2 : 8;
        std::set<std::int64_t> ids;
        for (const auto& [problem, leaders] : standings.leaders) {
            const double best = costOf(run, leaders.front()).value();
            for (std::size_t at = 0; at < std::min(most, leaders.size()); ++at) {
                const double margin = at < 3 ? 0.5 : 0.1;
                if (costOf(run, leaders[at]).value() - best <= margin * std::abs(best))
                    ids.insert(leaders[at].id);
            }
        }
        if (standings.defaultResult) ids.insert(standings.defaultResult->id);
        return ids;
    }

    [[nodiscard]] bool energyDecides() const {
        const Kernel& kernel = m_planner.kernel();
        return dependsOn(kernel, kernel.objective, metric::Energy) ||
               dependsOn(kernel, kernel.objective, metric::Power);
    }

    [[nodiscard]] Probes probesFor(const Result& result) const {
        Probes probes = probesOf(m_planner.kernel());
        // The lowest of many energies is likely to have been lucky.
        probes.energy &= energyDecides() || std::isnan(result.metrics[metric::Energy]);
        if (probes.counters.empty()) return probes;
        probes.countersAreOptional = true;
        for (const std::string& name : fullCounters()) {
            if (std::ranges::count(probes.counters, name) == 0) probes.counters.push_back(name);
        }
        return probes;
    }

    /// False if any failed.
    bool admitLeaders() {
        for (const std::int64_t id : leaderIds()) {
            Record record = m_ledger.recorder().load(id);
            const Configuration configuration = record.result.configuration;
            if (m_entrants.contains(configuration)) continue;
            Plan plan = m_planner.plan(configuration);
            plan.build.alone = true;
            m_crew.submit({.planner = &m_planner,
                           .plan = plan,
                           .wantSteps = true,
                           .probes = probesFor(record.result)});
            m_entrants[configuration] = {std::move(record), std::move(plan)};
        }
        return drain();
    }

    /// Of one sample, in milliseconds.
    [[nodiscard]] double sampleLength(const Entrant& entrant) const {
        const auto reps = static_cast<double>(std::max<std::uint64_t>(m_planner.kernel().reps, 1));
        return reps * entrant.record.result.metrics[metric::Time];
    }

    [[nodiscard]] const std::vector<float>& decidingSamples(const Entrant& entrant) const {
        return m_planner.kernel().warmCache ? entrant.warm : entrant.cold;
    }

    void visit(const Entrant& entrant) {
        constexpr double visitMilliseconds = 1;
        const double flushMilliseconds = m_planner.device().isCpu ? 0.5 : 0.05;
        const auto samples = static_cast<unsigned>(
            std::ceil(visitMilliseconds / (sampleLength(entrant) + flushMilliseconds)));
        // The cold launches are the warm-up of the warm ones.
        for (const bool warm : {false, true}) {
            if (warm || m_planner.kernel().reps == 0)
                m_crew.submit({.planner = &m_planner,
                               .plan = entrant.plan,
                               .samples = samples,
                               .warmCache = warm,
                               .proven = true});
        }
    }

    bool timeInTurn() {
        constexpr double budgetMilliseconds = 1000;
        const Stopwatch watch;
        double lap = 0;
        for (const auto& [configuration, entrant] : m_entrants) lap += 2 * sampleLength(entrant);
        const int rounds = static_cast<int>(std::clamp(budgetMilliseconds / lap, 2.0, 6.0));
        for (int round = 0; round < rounds; ++round) {
            for (const auto& [configuration, entrant] : m_entrants) visit(entrant);
            if (!drain()) return false;
        }
        // A CPU's times differ between processes by more than any interval could show.
        while (!m_planner.device().isCpu &&
               watch.elapsed().count() * 1e3 + lap < budgetMilliseconds) {
            for (const auto& [configuration, entrant] : m_entrants) {
                if (!isSteady(decidingSamples(entrant))) visit(entrant);
            }
            if (m_crew.pending() == 0) break;
            if (!drain()) return false;
        }
        return true;
    }

    bool drain() {
        bool allPassed = true;
        while (m_crew.pending() > 0) {
            if (const std::optional<Finished> finished = m_crew.next(Seconds(0.1)))
                allPassed &= take(*finished);
            m_tick();
        }
        return allPassed;
    }

    bool take(const Finished& finished) {
        const Measurement& measurement = finished.measurement;
        const auto found = m_entrants.find(finished.job.plan.configuration);
        if (found == m_entrants.end()) return false;
        Entrant& entrant = found->second;
        m_ledger.addActivities(finished, entrant.record.result.id, true);
        if (measurement.status != Status::Ok) {
            entrant.record.result.status = measurement.status;
            entrant.record.detail = {"in the final round: " + measurement.message, measurement.log};
            entrant.record.camp = 0;
            m_ledger.revise(entrant.record);
            m_ledger.commit();
            m_entrants.erase(found);
            return false;
        }
        if (!finished.job.proven) {
            entrant.record.result.throttled = false;
            entrant.record.detail.steps = measurement.steps;
            scoreProbes(measurement, entrant.record);
        }
        entrant.record.result.throttled |= measurement.throttled;
        entrant.record.result.metrics[metric::Clock] = measurement.clockMhz;
        if (finished.job.warmCache) {
            std::vector<float>& samples = *finished.job.warmCache ? entrant.warm : entrant.cold;
            samples.insert(samples.end(), measurement.samples.begin(), measurement.samples.end());
        }
        return true;
    }

    [[nodiscard]] bool tie(const Result& first, const Result& second) const {
        // Two runs differ by this much, however tight their intervals are.
        constexpr double repeatability = 0.005;
        const auto relativeError = [&](const Result& result) {
            if (energyDecides())
                return result.metrics[metric::EnergyError] / result.metrics[metric::Energy];
            return result.metrics[metric::TimeError] / result.metrics[metric::Time];
        };
        const double best = costOf(m_ledger.run(), first).value_or(unknown);
        return costOf(m_ledger.run(), second).value_or(unknown) - best <=
               std::abs(best) *
                   std::max(repeatability, std::hypot(relativeError(first), relativeError(second)));
    }

    std::vector<Finalist> ranked() {
        const Kernel& kernel = m_planner.kernel();
        std::vector<Finalist> finalists;
        for (auto& [configuration, entrant] : m_entrants) {
            entrant.record.detail.samples = decidingSamples(entrant);
            m_ledger.revise(entrant.record);
            finalists.push_back({.result = entrant.record.result,
                                 .cold = estimate(entrant.cold),
                                 .warm = estimate(entrant.warm),
                                 .isDefault = configuration == kernel.defaultConfiguration});
        }
        std::ranges::stable_sort(finalists, {}, [&](const Finalist& finalist) {
            return costOf(m_ledger.run(), finalist.result).value_or(HUGE_VAL);
        });
        std::map<Configuration, const Result*> winners;
        for (Finalist& finalist : finalists) {
            const Result& result = finalist.result;
            if (!costOf(m_ledger.run(), result)) continue;  // its new time breaks a limit
            const auto [winner, isFirst] =
                winners.try_emplace(contestOf(kernel, result.configuration), &result);
            finalist.winner = isFirst;
            finalist.tied = !isFirst && tie(*winner->second, result);
        }
        m_ledger.recorder().add(finalists);
        return finalists;
    }

    Planner& m_planner;
    Crew& m_crew;
    Ledger& m_ledger;
    const std::function<void()>& m_tick;
    EnergyFront m_energyFront;
    std::map<Configuration, Entrant> m_entrants;
};

}  // namespace

std::vector<Finalist> runFinalRound(Planner& planner, Crew& crew, Ledger& ledger,
                                    const std::function<void()>& tick) {
    return FinalRound(planner, crew, ledger, tick).run();
}

}  // namespace hone
