#include "core/compare/showing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/hash.h"
#include "core/measure/statistics.h"
#include "core/store/database.h"
#include "core/store/store.h"
#include "core/suite/suite_store.h"

namespace hone {
namespace {

std::string deviceTitle(const std::string& id, const std::string& name) {
    const std::string api = apiOf(id);
    return api.empty() ? name : fmt::format("{} ({})", name, api);
}

std::string failureText(Status status, const std::string& message) {
    return std::string(nameOf(status)) + (message.empty() ? "" : ": " + message);
}

ShowingKey keyOfSearch(const Run& run) {
    std::vector<std::string> parts;
    if (!run.problemSize.empty())
        parts.push_back(fmt::format("size {}", fmt::join(run.problemSize, "x")));
    for (const auto& [name, value] : run.replacedConstants)
        parts.push_back(name + "=" + value.text());
    return {.kernel = run.kernel,
            .device = deviceTitle(run.device, run.deviceName),
            .size = join(parts, ", "),
            .objective = run.metrics[run.objective].name};
}

/// The problems that a run could have tried.
std::string problemChoices(const Run& run) {
    std::string text;
    for (const Parameter& parameter : run.parameters) {
        if (parameter.changesProblem) text += parameter.name + Value{parameter.values}.literal();
    }
    return text;
}

/// Names configurations so that the order of parameters and values doesn't matter.
class ConfigurationNames {
public:
    explicit ConfigurationNames(const Run& run) : m_run(run) {
        for (const Parameter& parameter : run.parameters) {
            std::vector<std::uint64_t>& hashes = m_hashes.emplace_back();
            for (const Value& value : parameter.values)
                hashes.push_back(hashBytes(parameter.name + "=" + value.text()).low);
        }
    }

    [[nodiscard]] std::uint64_t hash(const Configuration& configuration) const {
        std::uint64_t sum = 0;
        for (std::size_t at = 0; at < configuration.size(); ++at)
            sum += m_hashes[at][configuration[at]];
        return sum;
    }

    [[nodiscard]] std::string problem(const Configuration& configuration) const {
        std::vector<std::string> parts;
        for (std::size_t at = 0; at < configuration.size(); ++at) {
            const Parameter& parameter = m_run.parameters[at];
            if (parameter.changesProblem)
                parts.push_back(parameter.name + "=" + parameter.values[configuration[at]].text());
        }
        std::ranges::sort(parts);
        return join(parts, ", ");
    }

private:
    const Run& m_run;
    std::vector<std::vector<std::uint64_t>> m_hashes;
};

/// The results that compete for one win.
struct ContestResults {
    std::unordered_map<std::uint64_t, Tried> tried;
    /// The best one, or else the first.
    Result leader;
};

/// Makes one contest of them all, for an objective that ranks different problems fairly.
void poolContests(std::map<std::string, ContestResults>& contests) {
    ContestResults all;
    for (auto& [problem, contest] : contests) all.tried.merge(contest.tried);
    contests.clear();
    contests[""] = std::move(all);
}

std::map<std::string, ContestResults> readContests(const Store& store, const Run& run,
                                                   const ConfigurationNames& names) {
    const std::vector<Finalist> finalists = store.finalists(run);
    std::set<std::int64_t> finalistIds;
    for (const Finalist& finalist : finalists) finalistIds.insert(finalist.result.id);
    // Reps are never timed cold.
    const Clocked clocked = !finalists.empty() && std::isnan(finalists.front().cold.value)
                                ? Clocked::Reps
                                : Clocked::Launch;
    std::map<std::string, ContestResults> contests;
    store.forEachResult(run, [&](const Result& result) {
        ContestResults& contest = contests[names.problem(result.configuration)];
        if (contest.tried.empty() ||
            costOf(run, result).value_or(HUGE_VAL) < costOf(run, contest.leader).value_or(HUGE_VAL))
            contest.leader = result;
        // The final round times a reused result again.
        const bool finalist = finalistIds.contains(result.id);
        contest.tried[names.hash(result.configuration)] = {
            result.configuration, result.status, result.reused && !finalist,
            observeObjective(run, result, clocked, finalist)};
    });
    const bool pooled = std::ranges::count_if(finalists, &Finalist::winner) == 1 &&
                        std::ranges::count_if(contests, [&](const auto& entry) {
                            return costOf(run, entry.second.leader).has_value();
                        }) > 1;
    if (pooled) poolContests(contests);
    for (const Finalist& finalist : finalists) {
        if (finalist.winner)
            contests[pooled ? "" : names.problem(finalist.result.configuration)].leader =
                finalist.result;
    }
    return contests;
}

std::string whyNoWinner(const Store& store, const Run& run, const Result& first) {
    if (first.status != Status::Ok)
        return failureText(first.status, store.detail(first.id).message);
    return first.overLimit ? "over a limit" : "no value of " + run.metrics[run.objective].name;
}

Showing showingOfContest(const Store& store, const std::shared_ptr<const Run>& run,
                         const ConfigurationNames& names, ContestResults contest) {
    const Result& leader = contest.leader;
    Showing showing{.key = keyOfSearch(*run),
                    .uuid = run->uuid,
                    .driver = run->driver,
                    .compiler = run->compiler,
                    .objective = run->metrics[run->objective],
                    .checked = run->checking != Checking::None,
                    .throttled = leader.throttled,
                    .impossible = leader.impossible,
                    .best = {run->id, describe(run->parameters, leader.configuration)},
                    .search = run,
                    .tried = std::move(contest.tried),
                    .winner = names.hash(leader.configuration)};
    if (costOf(*run, leader)) {
        showing.observation = showing.tried[showing.winner].observation;
    } else {
        showing.best.failure = whyNoWinner(store, *run, leader);
    }
    return showing;
}

InputError noSuchRun(const ComparedSource& source) {
    return {{source.database.string()},
            fmt::format("it has no {}run {}", source.suite ? "suite " : "", source.run.value())};
}

void addSearches(const ComparedSource& source, std::size_t depth, Showings& showings) {
    const Store store(source.database);
    std::vector<Run> runs = store.runs();
    if (source.run) {
        std::erase_if(runs, [&](const Run& run) { return run.id != source.run; });
        if (runs.empty()) throw noSuchRun(source);
    }
    // Merging numbers runs in the order of their arrival.
    std::ranges::stable_sort(runs, {}, &Run::started);
    if (source.before && !source.suite)
        runs.erase(std::ranges::find(runs, *source.before, &Run::id), runs.end());
    std::ranges::reverse(runs);
    std::map<ShowingKey, std::shared_ptr<const Run>> unfinished;
    std::map<std::pair<ShowingKey, std::string>, std::size_t> taken;
    for (Run& each : runs) {
        const auto run = std::make_shared<const Run>(std::move(each));
        const ShowingKey key = keyOfSearch(*run);
        if (run->state != RunState::Finished) {
            unfinished.try_emplace(key, run);
            if (!source.run) continue;
        }
        if (++taken[{key, problemChoices(*run)}] > depth) continue;
        const ConfigurationNames names(*run);
        for (auto& [problem, contest] : readContests(store, *run, names)) {
            Showing showing = showingOfContest(store, run, names, std::move(contest));
            showing.key.contest = problem;
            showing.unfinished = unfinished[key];
            std::vector<Showing>& history = showings[showing.key];
            if (history.size() < depth) history.push_back(std::move(showing));
        }
    }
}

Showing showingOfSuiteResult(const SuiteRun& run, const SuiteResult& result) {
    const Workload& work = result.workload;
    Showing showing{
        .key = {.ofSuite = true,
                .kernel = result.kernel,
                .variant = result.variant,
                .device = deviceTitle(result.device, result.deviceName),
                .size = std::isnan(work.size) ? "" : fmt::format("size {:.0f}", work.size)},
        .method = work.reps > 1
                      ? fmt::format("{:.0f} reps{}", work.reps, run.graphs ? "" : " without graphs")
                      : "one rep",
        .objective = builtinMetrics()[metric::Time],
        .checked = result.checked,
        .best = {run.id, result.parameters}};
    if (const auto device = std::ranges::find(run.devices, result.device, &SuiteDevice::id);
        device != run.devices.end()) {
        showing.driver = device->driver;
        showing.compiler = device->compiler;
    }
    if (result.status == Status::Ok && !result.samples.empty()) {
        showing.observation =
            observeTime(estimate(result.samples), work.reps > 1 ? Clocked::Reps : Clocked::Launch,
                        result.onCpu);
    } else {
        showing.best.failure = failureText(result.status, result.message);
    }
    return showing;
}

void addSuites(const ComparedSource& source, std::size_t depth, Showings& showings) {
    std::vector<SuiteRun> runs = readSuiteRuns(source.database, source.run);
    if (source.run && runs.empty()) throw noSuchRun(source);
    std::ranges::stable_sort(runs, {}, &SuiteRun::started);
    if (source.before && source.suite)
        runs.erase(std::ranges::find(runs, *source.before, &SuiteRun::id), runs.end());
    std::ranges::reverse(runs);
    std::map<std::tuple<std::string, std::string, std::string>, std::int64_t> latestRuns;
    const std::shared_ptr<sqlite3> database = sql::open(source.database, sql::Mode::Read);
    sql::Query uuid(database.get(), "SELECT uuid FROM suite_runs WHERE id = ?");
    for (const SuiteRun& run : runs) {
        uuid.with(run.id).next();
        for (const SuiteResult& result : run.results) {
            Showing showing = showingOfSuiteResult(run, result);
            showing.uuid = uuid.text(0);
            const ShowingKey& key = showing.key;
            const std::int64_t latest =
                latestRuns.try_emplace({key.kernel, key.variant, key.device}, run.id).first->second;
            // A fault in its project leaves a result without a size, which no later one matches.
            if (key.size.empty() && result.status != Status::Ok && latest != run.id) continue;
            std::vector<Showing>& history = showings[showing.key];
            // Of identical devices in one run the first counts, unless another failed.
            if (!history.empty() && history.back().best.run == run.id) {
                if (!showing.best.failure.empty()) history.back() = std::move(showing);
            } else if (history.size() < depth) {
                history.push_back(std::move(showing));
            }
        }
    }
}

}  // namespace

Showings readShowings(const ComparedSource& source, std::size_t depth) {
    Showings showings;
    if (!source.run || !source.suite) addSearches(source, depth, showings);
    if (!source.run || source.suite) addSuites(source, depth, showings);
    return showings;
}

}  // namespace hone
