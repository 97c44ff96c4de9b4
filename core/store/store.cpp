#include "core/store/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/exchange/json_values.h"
#include "core/store/database.h"

namespace hone {
namespace {

using sql::Query;

void readDefinitions(sqlite3* database, Run& run) {
    Query parameter(
        database,
        "SELECT name, choices, changes_problem FROM parameters WHERE run = ? ORDER BY position");
    for (parameter.with(run.id); parameter.next();) {
        Value choices = valueFromJson(sql::readArray(parameter, 1, "parameters.choices"));
        run.parameters.push_back({parameter.text(0), std::get<Value::List>(std::move(choices.data)),
                                  parameter.integer(2) != 0});
    }
    Query metric(
        database,
        "SELECT name, label, unit, higher_is_better FROM metrics WHERE run = ? ORDER BY position");
    for (metric.with(run.id); metric.next();) {
        run.metrics.push_back({metric.text(0), metric.text(1), metric.text(2),
                               metric.integer(3) != 0 ? Better::Higher : Better::Lower});
    }
}

void readObjectives(const Query& row, int column, Run& run) {
    const Json positions = sql::readArray(row, column, "runs.objectives");
    const auto isMetric = [&](const Json& position) {
        return position.is_number_unsigned() && position < run.metrics.size();
    };
    if (positions.empty() || !std::all_of(positions.begin(), positions.end(), isMetric))
        row.damaged(fmt::format("the objectives of run {} are not among its metrics", run.id));
    run.objective = positions.front();
    run.otherObjectives.assign(positions.begin() + 1, positions.end());
}

void readProblem(const Query& row, int column, Run& run) {
    const Json replaced = sql::readObject(row, column, "runs.replaced_constants");
    for (const auto& [name, value] : replaced.items())
        run.replacedConstants[name] = valueFromJson(value);
    for (const Json& axis : sql::readArray(row, column + 1, "runs.problem_size")) {
        if (!axis.is_number_integer())
            row.damaged(fmt::format("the problem_size of run {} is not whole numbers", run.id));
        run.problemSize.push_back(axis);
    }
}

void readResultOf(const Run& run, const Query& row, Result& result) {
    sql::readResult(row, result);
    bool fits = result.configuration.size() == run.parameters.size() &&
                result.metrics.size() == run.metrics.size();
    for (std::size_t at = 0; fits && at < run.parameters.size(); ++at) {
        fits = result.configuration[at] < run.parameters[at].values.size();
    }
    if (!fits) row.damaged(fmt::format("result {} doesn't fit its run", result.id));
}

}  // namespace

Store::Store(const std::filesystem::path& file) : m_database(sql::open(file, sql::Mode::Read)) {}

std::vector<Run> Store::runs() const {
    std::vector<Run> runs;
    Query row(
        m_database.get(),
        "SELECT id, uuid, started, seconds, state, kernel, device, device_name, driver, "
        "compiler, strategy, seed, checking, label, command, objectives, notes, git_commit, "
        "replaced_constants, problem_size, suite_size, on_cpu FROM runs ORDER BY started, id");
    while (row.next()) {
        runs.push_back({.id = row.integer(0),
                        .uuid = row.text(1),
                        .started = row.text(2),
                        .seconds = row.number(3),
                        .state = row.word<RunState>(4, runStateNames),
                        .kernel = row.text(5),
                        .device = row.text(6),
                        .deviceName = row.text(7),
                        .driver = row.text(8),
                        .compiler = row.text(9),
                        .strategy = row.text(10),
                        .seed = static_cast<std::uint64_t>(row.integer(11)),
                        .checking = row.word<Checking>(12, checkingNames),
                        .label = row.text(13),
                        .command = row.text(14),
                        .notes = row.text(16),
                        .gitCommit = row.text(17),
                        .suiteSize = row.number(20),
                        .onCpu = row.integer(21) != 0});
        readProblem(row, 18, runs.back());
        readDefinitions(m_database.get(), runs.back());
        readObjectives(row, 15, runs.back());
    }
    return runs;
}

std::size_t Store::resultCount(const Run& run) const {
    Query row(m_database.get(), "SELECT count(*) FROM results WHERE run = ?");
    row.with(run.id).next();
    return row.integer(0);
}

void Store::forEachResult(const Run& run, const std::function<void(const Result&)>& visit,
                          ResultSpan span) const {
    // A run's rows lie together, so walking the table beats a look-up for each entry of the index.
    Query row(m_database.get(),
              "SELECT scan(?4, id, " + sql::resultColumns() +
                  ") FROM results WHERE +run = ?1 AND id BETWEEN"
                  " (SELECT min(id) FROM results WHERE run = ?1 AND id >= ?2) AND"
                  " (SELECT max(id) FROM results WHERE run = ?1) ORDER BY id LIMIT ?3");
    Result result;
    const auto scan = [&](std::int64_t count, const std::function<void(const Result&)>& take) {
        row.with(run.id, span.firstId, count).scan([&] {
            readResultOf(run, row, result);
            take(result);
        });
    };
    if (sql::usesLog(m_database.get())) return scan(span.count, visit);
    // Without the log a reader holds up writers, and `visit` may be waiting for a pager.
    constexpr std::int64_t batchSize = 4096;
    for (std::vector<Result> batch; span.count > 0; batch.clear()) {
        scan(std::min(span.count, batchSize), [&](const Result& read) { batch.push_back(read); });
        for (const Result& read : batch) visit(read);
        if (std::ssize(batch) < batchSize) break;
        span = {batch.back().id + 1, span.count - batchSize};
    }
}

std::vector<ResultSpan> Store::spans(const Run& run, std::int64_t count) const {
    std::vector<ResultSpan> spans;
    Query row(m_database.get(),
              "SELECT id FROM results WHERE run = ? AND id >= ? ORDER BY id LIMIT 1 OFFSET ?");
    for (row.with(run.id, 0, 0); row.next(); row.with(run.id, spans.back().firstId, count)) {
        spans.push_back({row.integer(0), count});
    }
    return spans;
}

double Store::bestObjective(const Run& run) const {
    const std::string value = run.objective < metric::BuiltinCount
                                  ? builtinMetrics()[run.objective].name
                                  : fmt::format("json_extract(user_metrics, '$[{}]')",
                                                run.objective - metric::BuiltinCount);
    const bool lower = run.metrics[run.objective].better == Better::Lower;
    Query row(m_database.get(),
              (lower ? "SELECT min(" : "SELECT max(") + value +
                  ") FROM results WHERE run = ? AND status = 'ok' AND NOT over_limit");
    row.with(run.id).next();
    return row.number(0);
}

ResultDetail Store::detail(std::int64_t result) const {
    if (!m_detail) {
        m_detail = std::make_shared<Query>(
            m_database.get(),
            "SELECT message, log, samples_ms, steps, counters FROM details WHERE result = ?");
    }
    // A statement that is left at a row would keep its snapshot, or hold up writers.
    const std::unique_ptr<Query, void (*)(Query*)> row(m_detail.get(),
                                                       [](Query* used) { used->restart(); });
    return row->with(result).next() ? sql::readDetail(*row, 0) : ResultDetail();
}

std::vector<std::pair<std::int64_t, std::string>> Store::failures(const Run& run) const {
    std::vector<std::pair<std::int64_t, std::string>> failures;
    Query row(m_database.get(),
              "SELECT id, message FROM results JOIN details ON result = id "
              "WHERE run = ? AND status != 'ok' ORDER BY id");
    for (row.with(run.id); row.next();) failures.emplace_back(row.integer(0), row.text(1));
    return failures;
}

std::vector<Finalist> Store::finalists(const Run& run) const {
    std::vector<Finalist> finalists;
    Query row(m_database.get(),
              "SELECT id, " + sql::resultColumns() +
                  ", cold_ms, cold_error_ms, warm_ms, warm_error_ms, winner, tied, is_default FROM "
                  "finalists CROSS JOIN results ON result = id WHERE run = ? ORDER BY position");
    constexpr int first = sql::resultColumnCount;
    for (row.with(run.id); row.next();) {
        finalists.push_back({.cold = {row.number(first), row.number(first + 1)},
                             .warm = {row.number(first + 2), row.number(first + 3)},
                             .winner = row.integer(first + 4) != 0,
                             .tied = row.integer(first + 5) != 0,
                             .isDefault = row.integer(first + 6) != 0});
        readResultOf(run, row, finalists.back().result);
    }
    return finalists;
}

std::vector<Activity> Store::activities(const Run& run) const {
    std::vector<Activity> activities;
    Query row(m_database.get(),
              "SELECT worker, kind, start_s, seconds, result FROM activities WHERE run = ?");
    for (row.with(run.id); row.next();) {
        activities.push_back(
            {row.text(0), row.text(1), row.number(2), row.number(3), row.integer(4)});
    }
    return activities;
}

std::map<std::string, std::vector<Reading>> Store::readings(const Run& run) const {
    std::map<std::string, std::vector<Reading>> readings;
    Query row(m_database.get(),
              "SELECT device, at_s, power_w, clock_mhz, memory_clock_mhz, celsius, throttle FROM "
              "readings WHERE run = ? ORDER BY at_s");
    for (row.with(run.id); row.next();) {
        readings[row.text(0)].push_back({row.number(1), row.number(2), row.number(3), row.number(4),
                                         row.number(5), static_cast<std::uint8_t>(row.integer(6))});
    }
    return readings;
}

std::map<std::string, std::vector<Operation>> Store::operations(const Run& run) const {
    std::map<std::string, std::vector<Operation>> operations;
    Query row(m_database.get(),
              "SELECT device, is_copy, name, start_s, seconds, launches, busy_s, bytes FROM "
              "operations WHERE run = ? ORDER BY start_s");
    for (row.with(run.id); row.next();) {
        operations[row.text(0)].push_back(
            {row.integer(1) != 0, row.text(2), row.number(3), row.number(4),
             static_cast<std::uint64_t>(row.integer(5)), row.number(6),
             static_cast<std::uint64_t>(row.integer(7))});
    }
    return operations;
}

std::vector<SourceFile> Store::files(const Run& run) const {
    std::vector<SourceFile> files;
    Query row(m_database.get(),
              "SELECT path, content, hash FROM files LEFT JOIN contents USING (hash) "
              "WHERE run = ? ORDER BY position");
    for (row.with(run.id); row.next();) {
        if (hashBytes(row.view(1)).hex() != row.view(2))
            row.damaged(fmt::format("'{}' is not as it was stored", row.view(0)));
        files.push_back({row.text(0), row.text(1)});
    }
    return files;
}

}  // namespace hone
