#pragma once

#include <set>

#include "core/base/stopwatch.h"
#include "core/schedule/majority.h"
#include "core/schedule/score.h"
#include "core/schedule/tune.h"
#include "core/store/store.h"

namespace hone {

/// Who leads, and how many ended how.
struct Standings {
    std::array<std::uint64_t, statusNames.size()> counts{};
    std::uint64_t reused = 0;
    std::uint64_t overLimit = 0;
    /// The few best of each problem, best first.
    std::map<Configuration, std::vector<Result>> leaders;
    std::map<Configuration, double> bestTime;
    /// Of each problem; see Probes::front.
    std::map<Configuration, std::vector<std::array<double, 2>>> energyFronts;
    std::set<Configuration> contests;
    std::map<Status, Result> firstFailure;
    std::optional<Result> defaultResult;
    std::optional<Result> best;
};

/// A run's results: it stores them, tells the observer, and keeps the standings and the vote.
class Ledger {
public:
    Ledger(Planner& planner, const std::filesystem::path& database, Run run, TuneObserver& observer,
           const Stopwatch& clock, const Control& control);

    [[nodiscard]] const Run& run() const { return m_run; }
    [[nodiscard]] const Store& store() const { return m_store; }
    Recorder& recorder() { return m_recorder; }
    /// Up to date after commit().
    [[nodiscard]] const Standings& standings() const { return m_standings; }
    [[nodiscard]] Standard standard(const Configuration& configuration);

    Record add(const Finished& finished);
    /// Adds an earlier result for this plan, if there is one. See Recorder::findReusable().
    std::optional<Record> reuse(const Plan& plan, std::int64_t resumedRun);
    /// Scores the record anew, and replaces its row.
    void revise(Record& record);
    void addActivities(const Finished& finished, std::int64_t result, bool finalRound);
    void addActivity(const Built& built);
    void note(const std::string& note);
    void closeVote();

    void commit();
    /// Commits, and fills in what the summary says of the results.
    void end(RunState state, Summary& summary);

private:
    void enter(Record& record, const Launch& launch);
    void store(Record& record);
    void rank(const Result& result);
    [[nodiscard]] std::vector<Result> front() const;
    void changeLeader(std::int64_t from, std::int64_t to);

    Planner& m_planner;
    TuneObserver& m_observer;
    const Stopwatch& m_clock;
    Run m_run;
    std::vector<std::string> m_notes;
    Recorder m_recorder;
    Store m_store;
    Standings m_standings;
    bool m_revised = false;
    std::vector<Record> m_uncommitted;

    std::map<Configuration, Majority> m_votes;
    std::int64_t m_lastCamp = 0;
    bool m_voteClosed = false;
    /// They wait for the next commit, so that no wait for a worker holds the database's lock.
    std::vector<Activity> m_activities;
    std::vector<std::pair<std::string, Reading>> m_readings;
    std::vector<std::pair<std::string, Operation>> m_operations;
    /// Where each compile worker's last activity ends, in seconds.
    std::map<unsigned, double> m_compiledUntil;
};

}  // namespace hone
