#include "core/suite/suite_store.h"

#include <cstring>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/measure/statistics.h"
#include "core/store/database.h"
#include "core/suite/suite_json.h"

namespace hone {
namespace {

/// In the order of their columns.
constexpr std::array workloadFields{&Workload::targetSize,    &Workload::size,
                                    &Workload::reps,          &Workload::iterations,
                                    &Workload::launches,      &Workload::bytes,
                                    &Workload::flops,         &Workload::declaredLaunches,
                                    &Workload::declaredBytes, &Workload::declaredFlops};

void readSuiteResults(sqlite3* database, SuiteRun& run) {
    sql::Query device(database,
                      "SELECT device, name, driver, compiler, ceilings FROM suite_devices WHERE "
                      "run = ? ORDER BY rowid");
    std::map<std::string, std::string> names;
    for (device.with(run.id); device.next();) {
        run.devices.push_back({device.text(0), device.text(1), device.text(2), device.text(3),
                               ceilingsFromJson(Json::parse(device.view(4), nullptr, false))});
        names[device.text(0)] = device.text(1);
    }
    sql::Query row(database, "SELECT * FROM suite_results WHERE run = ? ORDER BY rowid");
    for (row.with(run.id); row.next();) {
        SuiteResult& result =
            run.results.emplace_back(SuiteResult{.kernel = row.text(1),
                                                 .variant = row.text(2),
                                                 .device = row.text(3),
                                                 .deviceName = names[row.text(3)],
                                                 .parameters = row.text(4),
                                                 .status = row.word<Status>(5, statusNames),
                                                 .message = row.text(6),
                                                 .checked = row.integer(7) != 0,
                                                 .samples = sql::readSamples(row.view(8)),
                                                 .checksum = row.number(9),
                                                 .steps = sql::readSteps(row, 10)});
        int column = 11;
        for (const auto field : workloadFields) result.workload.*field = row.number(column++);
        result.onCpu = row.integer(column) != 0;
    }
}

}  // namespace

std::vector<SuiteRun> readSuiteRuns(const std::filesystem::path& file,
                                    std::optional<std::int64_t> id) {
    const std::shared_ptr<sqlite3> database = sql::open(file, sql::Mode::Read);
    std::vector<SuiteRun> runs;
    for (sql::Query row(database.get(),
                        "SELECT id, started, label, graphs FROM suite_runs ORDER BY started, id");
         row.next();) {
        if (id && row.integer(0) != *id) continue;
        runs.push_back({row.integer(0), row.text(1), row.text(2), row.integer(3) != 0});
        readSuiteResults(database.get(), runs.back());
    }
    return runs;
}

SuiteRecorder::SuiteRecorder(const std::filesystem::path& file, SuiteRun& run,
                             const std::string& gitCommit)
    : m_database(sql::open(file, sql::Mode::Write)) {
    sql::Query row(m_database.get(),
                   "INSERT INTO suite_runs VALUES (NULL, lower(hex(randomblob(16))), "
                   "strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?, ?, '', ?) RETURNING id, started");
    for (row.with(run.label, run.graphs, gitCommit); row.next();) {
        m_run = run.id = row.integer(0);
        run.started = row.text(1);
    }
}

void SuiteRecorder::add(const SuiteDevice& device) {
    sql::Query(m_database.get(), "INSERT INTO suite_devices VALUES (?, ?, ?, ?, ?, ?)")
        .with(m_run, device.id, device.name, device.driver, device.compiler,
              jsonText(toJson(device.ceilings)))
        .next();
}

void SuiteRecorder::add(const SuiteResult& result) {
    sql::Query row(m_database.get(), "INSERT INTO suite_results VALUES (" +
                                         sql::placeholders(14 + workloadFields.size()) + ")");
    const std::string steps = jsonText(toJson(result.steps));
    row.with(m_run, result.kernel, result.variant, result.device, result.parameters,
             nameOf(result.status), result.message, result.checked, sql::blobOf(result.samples),
             result.checksum, steps);
    for (const auto field : workloadFields) row.add(result.workload.*field);
    row.add(result.onCpu);
    // For SQL, which cannot read the samples.
    const bool timed = result.status == Status::Ok && !result.samples.empty();
    const Estimate time = timed ? estimate(result.samples) : Estimate{NAN, NAN};
    row.add(time.value).add(time.error).next();
}

}  // namespace hone
