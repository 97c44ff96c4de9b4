#include "core/schedule/ledger.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/search/pareto.h"
#include "core/share/attachments.h"
#include "core/share/git_commit.h"
#include "core/suite/ceilings.h"

namespace hone {
namespace {

constexpr std::size_t leadersKept = 8;

std::function<bool()> waitUntilStopped(Ledger& ledger, const Control& control) {
    return [&ledger, &control] {
        ledger.note("Another program has locked the database; waiting for it.");
        return !control.stopped();
    };
}

void applyVerdict(Record& record, std::int64_t leader) {
    const bool right = record.camp == leader;
    record.result.status = right ? Status::Ok : Status::Wrong;
    if (right) {
        record.detail.message.clear();
    } else if (leader == 0) {
        record.detail.message =
            "the configurations disagree and no majority decides; give the project a reference";
    } else if (record.camp < 0 && leader > 0) {
        record.detail.message = "its output is constant or not finite, unlike that of the majority";
    } else if (record.detail.message.empty()) {
        record.detail.message = "its output differs from that of the majority";
    }
}

void addToFront(std::vector<std::array<double, 2>>& front, const std::array<double, 2>& point) {
    const auto beats = [](const auto& first, const auto& second) {
        return first[0] <= second[0] && first[1] <= second[1];
    };
    std::erase_if(front, [&](const auto& other) { return beats(point, other); });
    if (std::ranges::none_of(front, [&](const auto& other) { return beats(other, point); }))
        front.push_back(point);
}

}  // namespace

Ledger::Ledger(Planner& planner, const std::filesystem::path& database, Run run,
               TuneObserver& observer, const Stopwatch& clock, const Control& control)
    : m_planner(planner),
      m_observer(observer),
      m_clock(clock),
      m_run(std::move(run)),
      m_recorder(database, waitUntilStopped(*this, control)),
      m_store(database) {
    const Kernel& kernel = planner.kernel();
    const std::vector<SourceFile> files = sourcesOf(kernel);
    m_run.gitCommit = gitCommitOf(kernel.projectPath.parent_path(), files);
    m_recorder.begin(m_run, files, {kernel.timeout, kernel.compileTimeout});
    attachToRun(database, m_run.id, kernel, waitUntilStopped(*this, control));
    if (const std::optional<Ceilings> ceilings = knownCeilings(m_run.device, m_run.deviceName)) {
        m_recorder.add(*ceilings);
        m_recorder.commit(m_run);
    }
    m_observer.started(m_run);
}

Standard Ledger::standard(const Configuration& configuration) {
    const Configuration problem = problemOf(m_run.parameters, configuration);
    Standard standard{.settled = m_voteClosed};
    // Under any other objective, a slow configuration may still win.
    const bool fastestWins = m_run.objective == metric::Time ||
                             m_run.objective == metric::Bandwidth ||
                             m_run.objective == metric::Throughput;
    if (const auto best = m_standings.bestTime.find(problem);
        fastestWins && m_run.otherObjectives.empty() && best != m_standings.bestTime.end()) {
        standard.bestTime = best->second;
    }
    if (const auto front = m_standings.energyFronts.find(problem);
        front != m_standings.energyFronts.end())
        standard.front = front->second;
    if (m_run.checking != Checking::Majority) return standard;
    const Majority& vote = m_votes[problem];
    for (const std::int64_t camp : m_voteClosed ? std::vector{vote.leader()} : vote.contenders())
        standard.peers.emplace_back(camp, vote.founder(camp));
    return standard;
}

Record Ledger::add(const Finished& finished) {
    Record record = recordOf(m_planner, finished);
    // A compiler or generator may fail for want of memory or disk, so that is never reused.
    if (finished.built.status != Status::Crash &&
        finished.job.plan.refusalStatus == Status::LaunchError)
        record.key = m_planner.resultKey(finished.job.plan);
    if (m_run.checking == Checking::Majority && record.result.status == Status::Ok) {
        const std::optional<std::size_t> agreement = finished.measurement.agreesWith;
        const std::int64_t founded =
            (m_lastCamp + 1) * (finished.measurement.provesNothing ? -1 : 1);
        record.camp = agreement ? finished.standard.peers.at(*agreement).first : founded;
    }
    enter(record, finished.job.plan.launch);
    addActivities(finished, record.result.id, false);
    return record;
}

std::optional<Record> Ledger::reuse(const Plan& plan, std::int64_t resumedRun) {
    std::optional<Record> record = m_recorder.findReusable(m_planner.resultKey(plan), resumedRun);
    if (!record) return {};
    record->result.id = 0;
    record->result.configuration = plan.configuration;
    record->result.reused = true;
    enter(*record, plan.launch);
    return record;
}

void Ledger::enter(Record& record, const Launch& launch) {
    if (record.camp != 0) {
        Majority& vote = m_votes[problemOf(m_run.parameters, record.result.configuration)];
        const std::int64_t before = vote.leader();
        vote.vote(record.camp, record.result.configuration);
        m_lastCamp = std::max(m_lastCamp, std::abs(record.camp));
        if (vote.leader() != before && before != 0) changeLeader(before, vote.leader());
        applyVerdict(record, vote.leader());
    }
    // Also for an old result, since the project's metrics may have changed.
    scoreSamples(m_planner, launch, record);
    record.result.arrived = m_clock.elapsed().count();
    store(record);
    rank(record.result);
}

void Ledger::revise(Record& record) {
    scoreSamples(m_planner, m_planner.plan(record.result.configuration).launch, record);
    store(record);
    m_revised = true;
}

void Ledger::store(Record& record) {
    m_recorder.put(record);
    m_uncommitted.push_back(record);
    if (record.result.impossible) {
        note(
            "Some times are too short for the device to move the kernel's declared bytes. Either "
            "'bytes' is "
            "too high or those configurations skip work; they are flagged as impossible.");
    }
    if (record.result.throttled)
        note(
            "The device's clock stayed low while some configurations were timed; they are flagged "
            "as throttled.");
    if (record.result.status == Status::Ok && !record.detail.message.empty())
        note("A metric is missing: " + record.detail.message);
}

void Ledger::changeLeader(std::int64_t from, std::int64_t to) {
    for (const std::int64_t camp : {from, to}) {
        if (camp == 0) continue;
        for (const std::int64_t member : m_recorder.membersOf(camp)) {
            Record record = m_recorder.load(member);
            applyVerdict(record, to);
            revise(record);
        }
    }
}

void Ledger::closeVote() {
    for (auto& [problem, vote] : m_votes) {
        const std::int64_t before = vote.leader();
        vote.close();
        if (vote.leader() != before) changeLeader(before, vote.leader());
        if (vote.leader() < 0)
            note(
                "The outputs are constant or not finite, so agreement on them proves nothing. "
                "Check the inputs.");
        if (vote.leaderVotes() == 1)
            note("Only one configuration gave a result, so nothing confirms that it is right.");
    }
    m_voteClosed = true;
    commit();
}

void Ledger::rank(const Result& result) {
    Standings& standings = m_standings;
    ++standings.counts.at(static_cast<std::size_t>(result.status));
    standings.contests.insert(contestOf(m_planner.kernel(), result.configuration));
    if (result.reused) ++standings.reused;
    if (result.overLimit) ++standings.overLimit;
    if (result.status != Status::Ok) standings.firstFailure.try_emplace(result.status, result);
    const std::optional<double> cost = costOf(m_run, result);
    if (!cost) return;
    if (result.configuration == m_planner.kernel().defaultConfiguration)
        standings.defaultResult = result;
    if (!standings.best || *cost < costOf(m_run, *standings.best)) standings.best = result;
    const Configuration problem = problemOf(m_run.parameters, result.configuration);
    double& time =
        standings.bestTime.try_emplace(problem, result.metrics[metric::Time]).first->second;
    time = std::min(time, result.metrics[metric::Time]);
    if (result.metrics[metric::Energy] > 0)
        addToFront(standings.energyFronts[problem],
                   {result.metrics[metric::Time],
                    result.metrics[metric::Energy] + result.metrics[metric::EnergyError]});
    std::vector<Result>& leaders =
        standings.leaders[contestOf(m_planner.kernel(), result.configuration)];
    leaders.insert(std::ranges::find_if(
                       leaders, [&](const Result& other) { return *cost < costOf(m_run, other); }),
                   result);
    leaders.resize(std::min(leaders.size(), leadersKept));
}

void Ledger::addActivities(const Finished& finished, std::int64_t result, bool finalRound) {
    static constexpr std::array<const char*, 4> kinds{"prepare", "check", "time", "probe"};
    double end = m_clock.elapsed().count() - finished.age.elapsed().count();
    for (Reading reading : finished.measurement.readings) {
        reading.seconds += end;
        m_readings.emplace_back(finished.device, reading);
    }
    for (Operation operation : finished.measurement.operations) {
        operation.start += end;
        m_operations.emplace_back(finished.device, std::move(operation));
    }
    for (std::size_t at = kinds.size(); at-- > 0;) {
        const double seconds = finished.measurement.seconds.at(at);
        end -= seconds;
        if (seconds > 0)
            m_activities.push_back(
                {finished.device, finalRound ? "final round" : kinds.at(at), end, seconds, result});
    }
}

void Ledger::addActivity(const Built& built) {
    // The builds of a batch arrive together, each with its share of the batch's time.
    const double start = m_clock.elapsed().count() - built.seconds * built.batchSize;
    double& until = m_compiledUntil[built.worker];
    until = std::max(until, start) + built.seconds;
    m_activities.push_back({fmt::format("compile {}", built.worker + 1), "compile",
                            until - built.seconds, built.seconds});
}

void Ledger::note(const std::string& note) {
    if (std::ranges::count(m_notes, note) > 0) return;
    m_notes.push_back(note);
    m_observer.noted(note);
}

void Ledger::commit() {
    if (m_uncommitted.empty() && m_run.state == RunState::Running) return;
    for (const Activity& activity : std::exchange(m_activities, {})) m_recorder.add(activity);
    for (const auto& [device, reading] : std::exchange(m_readings, {}))
        m_recorder.add(device, reading);
    for (const auto& [device, operation] : std::exchange(m_operations, {}))
        m_recorder.add(device, operation);
    m_run.seconds = m_clock.elapsed().count();
    m_recorder.commit(m_run);
    if (std::exchange(m_revised, false)) {
        m_standings = {};
        m_store.forEachResult(m_run, [&](const Result& result) { rank(result); });
    }
    for (const Record& record : std::exchange(m_uncommitted, {}))
        m_observer.resultArrived(record.result, record.detail);
}

std::vector<Result> Ledger::front() const {
    std::map<Configuration, std::vector<Result>> problems;
    m_store.forEachResult(m_run, [&](const Result& result) {
        if (costOf(m_run, result))
            problems[contestOf(m_planner.kernel(), result.configuration)].push_back(result);
    });
    std::vector<Result> front;
    for (auto& [problem, results] : problems) {
        std::ranges::stable_sort(results, {},
                                 [&](const Result& result) { return costOf(m_run, result); });
        std::vector<std::vector<double>> costs;
        for (const Result& result : results) costs.push_back(costsOf(m_run, result));
        for (const std::size_t at : paretoFront(costs)) front.push_back(results[at]);
    }
    return front;
}

void Ledger::end(RunState state, Summary& summary) {
    m_run.state = state;
    commit();
    if (const std::size_t won = m_standings.leaders.size();
        won > 0 && won < m_standings.contests.size()) {
        note(fmt::format("Only {} of the {} problems tried have a winner.", won,
                         m_standings.contests.size()));
    }
    summary.run = m_run;
    summary.counts = m_standings.counts;
    summary.reused = m_standings.reused;
    summary.overLimit = m_standings.overLimit;
    if (!m_run.otherObjectives.empty()) summary.front = front();
    summary.notes = m_notes;
    for (const auto& [status, result] : m_standings.firstFailure)
        summary.failures.emplace_back(result, m_store.detail(result.id));
    for (const Finalist& finalist : summary.finalists) {
        if (finalist.winner) summary.winners.push_back(finalist.result);
    }
    if (!summary.winners.empty()) {
        summary.steps = m_store.detail(summary.winners.front().id).steps;
        return;
    }
    for (const auto& [problem, leaders] : m_standings.leaders)
        summary.winners.push_back(leaders.front());
    std::ranges::sort(summary.winners, {},
                      [&](const Result& result) { return costOf(m_run, result); });
}

}  // namespace hone
