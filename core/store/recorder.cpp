#include "core/store/recorder.h"

#include <sqlite3.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/exchange/json_values.h"
#include "core/store/database.h"
#include "core/suite/suite_json.h"

namespace hone {
namespace {

void insertRun(sqlite3* database, Run& run, const TimeLimits& limits) {
    Json objectives(run.otherObjectives);
    objectives.insert(objectives.begin(), run.objective);
    sql::Query row(database,
                   "INSERT INTO runs VALUES (NULL, lower(hex(randomblob(16))), "
                   "strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), " +
                       sql::placeholders(21) + ") RETURNING id, uuid, started");
    row.with(run.seconds, nameOf(run.state), run.kernel, run.device, run.deviceName, run.driver,
             run.compiler, run.strategy, run.seed, nameOf(run.checking), objectives.dump(),
             run.label, run.command, limits.launch.count(), limits.compile.count(), run.notes,
             run.gitCommit, jsonText(toJson(run.replacedConstants)), Json(run.problemSize).dump(),
             run.suiteSize, run.onCpu)
        .next();
    run.id = row.integer(0);
    run.uuid = row.text(1);
    run.started = row.text(2);
}

void insertDefinitions(sqlite3* database, const Run& run) {
    for (std::size_t at = 0; at < run.parameters.size(); ++at) {
        const Parameter& parameter = run.parameters[at];
        sql::Query(database, "INSERT INTO parameters VALUES (?, ?, ?, ?, ?)")
            .with(run.id, at, parameter.name, parameter.changesProblem,
                  jsonText(toJson(Value{parameter.values})))
            .next();
    }
    for (std::size_t at = 0; at < run.metrics.size(); ++at) {
        const Metric& metric = run.metrics[at];
        sql::Query(database, "INSERT INTO metrics VALUES (?, ?, ?, ?, ?, ?)")
            .with(run.id, at, metric.name, metric.label, metric.unit,
                  metric.better == Better::Higher)
            .next();
    }
}

void insertFiles(sqlite3* database, std::int64_t run, std::span<const SourceFile> files) {
    for (std::size_t at = 0; at < files.size(); ++at) {
        const std::string hash = hashBytes(files[at].content).hex();
        // A copy that has been damaged gives way.
        sql::Query(database,
                   "INSERT INTO contents VALUES (?1, ?2) ON CONFLICT (hash) DO UPDATE SET content "
                   "= ?2 WHERE content != ?2")
            .with(hash, sql::Blob{files[at].content})
            .next();
        sql::Query(database, "INSERT INTO files VALUES (?, ?, ?, ?)")
            .with(run, at, files[at].path, hash)
            .next();
    }
}

/// A reused result's time is worked out from its samples.
bool hasTimes(const ResultDetail& detail) {
    return !detail.samples.empty() && std::ranges::all_of(detail.samples, [](float sample) {
        return std::isnormal(sample) && sample > 0;
    });
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& file, std::function<bool()> keepWaiting)
    : m_database(sql::open(file, sql::Mode::Write, std::move(keepWaiting))),
      m_putResult(m_database.get(), "REPLACE INTO results (id, run, " + sql::resultColumns() +
                                        ") VALUES (nullif(?, 0), " +
                                        sql::placeholders(sql::resultColumnCount) + ")"),
      m_putDetail(m_database.get(), "REPLACE INTO details VALUES (?, ?, ?, ?, ?, ?, ?, ?)"),
      m_putActivity(m_database.get(),
                    "INSERT INTO activities VALUES (?, ?, ?, ?, ?, nullif(?, 0))"),
      m_putReading(m_database.get(), "INSERT INTO readings VALUES (" + sql::placeholders(8) + ")"),
      m_putOperation(m_database.get(),
                     "INSERT INTO operations VALUES (" + sql::placeholders(9) + ")"),
      m_putState(m_database.get(), "UPDATE runs SET state = ?, seconds = ? WHERE id = ?"),
      m_findKey(m_database.get(),
                "SELECT result, status != 'timeout' OR (timeout_s >= ? AND compile_timeout_s >= ?) "
                "FROM details JOIN results ON results.id = result JOIN runs ON runs.id = run "
                "WHERE key = ? AND (camp = 0 OR run = ?) "
                "ORDER BY started DESC, result DESC LIMIT 1"),
      m_load(m_database.get(),
             "SELECT id, " + sql::resultColumns() +
                 ", message, log, samples_ms, steps, counters, key, camp FROM results JOIN "
                 "details ON result = id WHERE id = ?") {}

void Recorder::write(const std::function<void()>& work) {
    // SQLite may have undone one statement or the whole transaction, so the rest must not follow.
    if (m_failure) std::rethrow_exception(m_failure);
    if (sqlite3_get_autocommit(m_database.get()) != 0)
        sql::execute(m_database.get(), "BEGIN IMMEDIATE");
    try {
        work();
    } catch (const Error&) {
        m_failure = std::current_exception();
        throw;
    }
}

void Recorder::begin(Run& run, std::span<const SourceFile> files, const TimeLimits& limits) {
    write([&] {
        insertRun(m_database.get(), run, limits);
        insertDefinitions(m_database.get(), run);
        insertFiles(m_database.get(), run.id, files);
    });
    m_run = run.id;
    m_limits = limits;
    commit(run);
}

void Recorder::put(Record& record) {
    write([&] {
        sql::addResult(m_putResult.with(record.result.id, m_run), record.result);
        m_putResult.next();
        record.result.id = sqlite3_last_insert_rowid(m_database.get());
        const ResultDetail& detail = record.detail;
        m_putDetail
            .with(record.result.id, detail.message, detail.log, sql::blobOf(detail.samples),
                  jsonText(toJson(detail.steps)), jsonText(Json(detail.counters)), record.key,
                  record.camp)
            .next();
    });
}

void Recorder::add(const Ceilings& ceilings) {
    write([&] {
        sql::Query(m_database.get(), "INSERT INTO run_ceilings VALUES (?, ?)")
            .with(m_run, jsonText(toJson(ceilings)))
            .next();
    });
}

void Recorder::add(const Activity& activity) {
    write([&] {
        m_putActivity
            .with(m_run, activity.worker, activity.kind, activity.start, activity.seconds,
                  activity.result)
            .next();
    });
}

void Recorder::add(const std::string& device, const Reading& reading) {
    write([&] {
        m_putReading
            .with(m_run, device, reading.seconds, reading.watts, reading.clockMhz,
                  reading.memoryClockMhz, reading.celsius, reading.throttle)
            .next();
    });
}

void Recorder::add(const std::string& device, const Operation& operation) {
    write([&] {
        m_putOperation
            .with(m_run, device, operation.isCopy, operation.name, operation.start,
                  operation.seconds, operation.launches, operation.busySeconds, operation.bytes)
            .next();
    });
}

void Recorder::add(std::span<const Finalist> finalists) {
    write([&] {
        sql::Query row(m_database.get(),
                       "INSERT INTO finalists VALUES (" + sql::placeholders(9) + ")");
        for (const Finalist& finalist : finalists) {
            row.with(finalist.result.id, &finalist - finalists.data(), finalist.cold.value,
                     finalist.cold.error, finalist.warm.value, finalist.warm.error, finalist.winner,
                     finalist.tied, finalist.isDefault)
                .next();
        }
    });
}

void Recorder::commit(const Run& run) {
    write([&] {
        m_putState.with(nameOf(run.state), run.seconds, m_run).next();
        sql::execute(m_database.get(), "COMMIT");
    });
}

std::optional<Record> Recorder::findReusable(const std::string& key, std::int64_t resumedRun) {
    const bool usable =
        m_findKey.with(m_limits.launch.count(), m_limits.compile.count(), key, resumedRun).next() &&
        m_findKey.integer(1) != 0;
    const std::int64_t result = usable ? m_findKey.integer(0) : 0;
    m_findKey.restart();
    if (!usable) return {};
    Record record = load(result);
    if (record.result.status == Status::Ok && !hasTimes(record.detail)) return {};
    return record;
}

Record Recorder::load(std::int64_t result) {
    if (!m_load.with(result).next()) m_load.damaged("a result has gone from it");
    constexpr int first = sql::resultColumnCount;
    Record record{
        {}, sql::readDetail(m_load, first), m_load.text(first + 5), m_load.integer(first + 6)};
    sql::readResult(m_load, record.result);
    m_load.restart();
    return record;
}

std::vector<std::int64_t> Recorder::membersOf(std::int64_t camp) {
    std::vector<std::int64_t> members;
    sql::Query row(m_database.get(),
                   "SELECT id FROM results JOIN details ON result = id WHERE run = ? AND camp = ?");
    for (row.with(m_run, camp); row.next();) members.push_back(row.integer(0));
    return members;
}

}  // namespace hone
