#include "core/schedule/tune.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "core/base/parallel.h"
#include "core/project/load.h"
#include "core/remote/device_name.h"
#include "core/schedule/clock_sweep.h"
#include "core/schedule/common_failure.h"
#include "core/schedule/final_round.h"
#include "core/schedule/priors.h"
#include "core/schedule/search.h"
#include "core/search/history.h"

namespace hone {
namespace {

constexpr Seconds tickInterval{0.1};

constexpr search::ConfigurationHash fingerprint;

Run runOf(const Planner& planner, const Search& search, const TuneOptions& options) {
    const Kernel& kernel = planner.kernel();
    Run run = describeRun(planner);
    run.strategy = search.settings.strategy;
    run.seed = search.settings.seed;
    run.label = options.label;
    run.notes = options.notes;
    run.suiteSize = options.suiteSize;
    for (const std::string& other : options.sharedWith) run.device += "+" + other;
    // The budgets are left out, so that a larger one carries on from a smaller.
    std::string command = fmt::format("{}\n{}\n{}\n{} {} {}\n{}\n{}", run.kernel, run.deviceName,
                                      run.driver, run.strategy, run.seed, nameOf(run.checking),
                                      kernel.projectText, kernel.program.source->text);
    for (const auto& [name, value] : kernel.constants) command += value.literal() + "\n";
    run.command = hashBytes(command).hex();
    // Data files are not stored, so only this tells an export that they have changed.
    for (const auto& file : kernel.dataFiles) run.command += "/" + file.first.hex();
    return run;
}

/// One run, from the moment its device is known.
class Tuning {
public:
    Tuning(Search& search, Planner& planner, Crew& crew, Ledger& ledger, TuneObserver& observer,
           const Stopwatch& clock)
        : m_search(search),
          m_planner(planner),
          m_crew(crew),
          m_ledger(ledger),
          m_observer(observer),
          m_clock(clock),
          m_commonFailure(search.space) {}

    void run(bool reuse, Summary& summary) {
        m_reuse = reuse;
        if (m_search.strategy->learns()) {
            m_search.begin(reuse ? findPriors(m_ledger.store(), m_ledger.run())
                                 : std::vector<Prior>());
        }
        if (reuse) resume();
        const std::optional<Configuration>& fallback = m_planner.kernel().defaultConfiguration;
        if (fallback && !m_search.listed && m_search.space.contains(*fallback)) start(*fallback);
        summary.ending = search();
        m_crew.cancel();
        while (m_crew.pending() > 0) step();
        m_ledger.closeVote();
        m_inFinalRound = true;
        summary.finalists = runFinalRound(m_planner, m_crew, m_ledger, [&] { tick(); });
    }

private:
    /// Takes over what the last run of the same command found, so that a search that learns
    /// doesn't take another path.
    void resume() {
        const Store& store = m_ledger.store();
        std::vector<Run> runs = store.runs();
        std::erase_if(runs, [&](const Run& run) {
            return run.command != m_ledger.run().command || store.resultCount(run) == 0;
        });
        if (runs.empty()) return;
        std::vector<Configuration> earlier;
        store.forEachResult(runs.back(),
                            [&](const Result& result) { earlier.push_back(result.configuration); });
        if (m_search.listed) {
            const std::set<Configuration> wanted(m_search.listed->begin(), m_search.listed->end());
            std::erase_if(earlier, [&](const Configuration& configuration) {
                return !wanted.contains(configuration);
            });
        }
        m_resumedRun = runs.back().id;
        for (const Configuration& configuration : earlier) start(configuration);
        m_resumedRun = 0;
    }

    /// Returns why it ended.
    std::string search() {
        while (true) {
            if (m_commonFailure.established() && m_done < m_search.total) {
                return fmt::format(
                    "Stopped early, since all {} configurations tried failed the same way.",
                    m_done);
            }
            if (m_search.timeBudget && activeTime() >= *m_search.timeBudget &&
                m_done < m_search.total) {
                return fmt::format("The time budget of {} is used up.",
                                   formatDuration(*m_search.timeBudget));
            }
            // Far ahead, the pool finds duplicates and fills batches. A learner would propose
            // blind.
            const std::size_t window =
                m_search.strategy->learns()
                    ? m_search.settings.inFlight
                    : std::max<std::size_t>(64 * usableCores(), 8 * m_search.settings.inFlight);
            // Filling a wide window at once would keep the device waiting.
            constexpr int mostAtOnce = 64;
            int started = 0;
            while (started < mostAtOnce && m_crew.pending() < window && startNext()) ++started;
            if (m_crew.pending() == 0 && started == 0) break;
            step(started == mostAtOnce ? Seconds(0) : tickInterval);
        }
        const bool whole = m_search.listed || m_done >= m_search.space.size().value;
        if (m_done >= m_search.total && !whole)
            return fmt::format("The budget of {} configurations is used up.", m_done);
        return m_done >= m_search.total ? "" : m_search.strategy->ending();
    }

    /// False if there is nothing to start now.
    bool startNext() {
        if (m_started.size() >= m_search.total) return false;
        std::deque<Configuration>& queue =
            m_probes.empty() && !m_commonFailure.probing() ? m_backlog : m_probes;
        if (!queue.empty()) {
            const Configuration next = std::move(queue.front());
            queue.pop_front();
            start(next);
            return true;
        }
        const std::optional<Configuration> proposal =
            m_commonFailure.probing() ? std::nullopt : m_search.strategy->ask();
        if (proposal) start(*proposal);
        return proposal.has_value();
    }

    void start(const Configuration& configuration) {
        if (m_started.size() >= m_search.total ||
            !m_started.insert(fingerprint(configuration)).second)
            return;
        Plan plan = m_planner.plan(configuration);
        if (const std::optional<Record> record =
                m_reuse ? m_ledger.reuse(plan, m_resumedRun) : std::nullopt) {
            learn(*record, !plan.refusal.empty());
            if (m_done % 1024 == 0) step(Seconds(0));
        } else {
            m_crew.submit(
                {.planner = &m_planner,
                 .plan = std::move(plan),
                 .probes = probesOf(m_planner.kernel()),
                 .mayPassOverEnergy = m_planner.kernel().energy == EnergyFor::Contenders});
        }
    }

    void step(Seconds limit = tickInterval) {
        m_ledger.commit();
        if (m_search.timeBudget && activeTime() < *m_search.timeBudget)
            limit = std::min(limit, *m_search.timeBudget - activeTime());
        if (const std::optional<Finished> finished =
                m_crew.next(m_crew.pending() > 0 ? limit : Seconds(0))) {
            const Record record = m_ledger.add(*finished);
            m_ledger.commit();
            ++m_measured;
            learn(record, !finished->job.plan.refusal.empty());
        }
        tick();
    }

    void learn(const Record& record, bool refused) {
        ++m_done;
        m_search.strategy->tell(record.result.configuration,
                                costsOf(m_ledger.run(), record.result));
        if (m_search.listed) return;
        const std::vector<Configuration> probes = m_commonFailure.observe(record, refused);
        if (probes.empty()) return;
        m_probes.assign(probes.begin(), probes.end());
        for (Configuration& postponed : m_crew.cancel()) {
            m_started.erase(fingerprint(postponed));
            m_backlog.push_back(std::move(postponed));
        }
    }

    [[nodiscard]] Seconds activeTime() const { return m_clock.elapsed() - m_pausedFor; }

    void tick() {
        const Seconds passed = m_sinceStep.lap();
        if (m_crew.paused()) m_pausedFor += passed;
        if (m_sinceTick.elapsed() < tickInterval) return;
        m_sinceTick = {};
        Progress progress{
            m_done, m_search.total, activeTime(), {}, m_ledger.standings().best, m_inFinalRound};
        if (const std::optional<std::uint64_t> patience = m_search.strategy->patienceLeft()) {
            progress.total = std::min(progress.total, m_started.size() + *patience);
        }
        if (m_measured > 1) progress.left = activeTime() / m_measured * (progress.total - m_done);
        if (m_search.timeBudget) {
            const Seconds remaining = std::max(Seconds(0), *m_search.timeBudget - activeTime());
            progress.left = std::min(progress.left.value_or(remaining), remaining);
        }
        m_observer.progressed(progress);
    }

    Search& m_search;
    Planner& m_planner;
    Crew& m_crew;
    Ledger& m_ledger;
    TuneObserver& m_observer;
    const Stopwatch& m_clock;
    CommonFailure m_commonFailure;
    std::unordered_set<std::uint64_t> m_started;
    std::deque<Configuration> m_probes;
    /// Proposals that made way for probes.
    std::deque<Configuration> m_backlog;
    std::uint64_t m_done = 0;
    std::uint64_t m_measured = 0;
    bool m_reuse = true;
    std::int64_t m_resumedRun = 0;
    bool m_inFinalRound = false;
    Seconds m_pausedFor{};
    Stopwatch m_sinceStep;
    Stopwatch m_sinceTick;
};

Summary tuneAsItIs(const Kernel& kernel, const TuneOptions& options, TuneObserver& observer,
                   Control& control) {
    const Stopwatch clock;
    Search search(kernel, options);
    Summary summary{.run = {.state = RunState::Stopped}};
    std::optional<Planner> planner;
    std::optional<Ledger> ledger;
    RunState state = RunState::Finished;
    try {
        std::vector<std::string> devices = options.sharedWith;
        devices.insert(devices.begin(), options.device);
        Crew crew(control, devices,
                  {.language = kernel.program.source->language,
                   .allowClockChanges = options.allowClockChanges},
                  {.standard =
                       [&](const Configuration& configuration) {
                           return ledger->standard(configuration);
                       },
                   .note = [&](const std::string& note) { ledger->note(note); },
                   .compiled = [&](const Built& built) { ledger->addActivity(built); }});
        planner.emplace(kernel, crew.device(), options.check, &control);
        ledger.emplace(
            *planner,
            options.database.empty() ? defaultDatabase(kernel.projectPath) : options.database,
            runOf(*planner, search, options), observer, clock, control);
        for (const std::string& note : kernel.notes) ledger->note(note);
        for (const std::string& note : crew.absences()) ledger->note(note);
        if (devices.size() > 1 && crew.device().isCpu &&
            DeviceName(devices[0]).place == DeviceName(devices[1]).place)
            ledger->note(
                "These devices are one processor, so one's compilers disturb another's times until "
                "the final round.");
        Tuning(search, *planner, crew, *ledger, observer, clock).run(options.reuse, summary);
    } catch (const Stopped&) {
        state = RunState::Stopped;
        summary.ending = "Stopped. The same command resumes.";
    } catch (const Error&) {
        try {
            if (ledger) ledger->end(RunState::Failed, summary);
        } catch (const Error&) {  // the database itself is failing, and the first error says how
        }
        throw;
    }
    if (ledger) ledger->end(state, summary);
    return summary;
}

}  // namespace

Summary tune(const Kernel& kernel, const TuneOptions& options, TuneObserver& observer,
             Control& control) {
    const Stopwatch clock;
    const std::optional<Kernel> narrowed = narrowClocks(kernel, options, observer, control);
    if (!narrowed) return tuneAsItIs(kernel, options, observer, control);
    TuneOptions rest = options;
    if (const std::optional<Seconds> budget =
            options.timeBudget ? options.timeBudget : kernel.timeBudget)
        rest.timeBudget = std::max(*budget - clock.elapsed(), Seconds(1));
    return tuneAsItIs(*narrowed, rest, observer, control);
}

}  // namespace hone
