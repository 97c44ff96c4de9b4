#include "core/import/import_results.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/store/database.h"
#include "core/store/store.h"

namespace hone {
namespace {

class RunImporter {
public:
    explicit RunImporter(const std::filesystem::path& file)
        : m_file(file), m_database(sql::open(file, sql::Mode::Write)) {}

    /// Gives the run its id. False where the database has it already.
    bool add(ImportedRun& imported) {
        Run& run = imported.run;
        if ((run.id = idOf(run.uuid)) != 0) return false;
        Run stored = run;
        try {
            record(stored, imported.records);
            // Last, so that an import that was killed is not taken for the whole file.
            query(
                "UPDATE OR IGNORE runs SET uuid = ?, started = coalesce(strftime("
                "'%Y-%m-%dT%H:%M:%SZ', replace(?, ' UTC', '')), started) WHERE id = ?")
                .with(run.uuid, run.started, stored.id)
                .next();
        } catch (const Error&) {
            remove(stored.id);
            throw;
        }
        // Another process may have been quicker with the same file.
        if ((run.id = idOf(run.uuid)) != stored.id) remove(stored.id);
        return run.id == stored.id;
    }

    void applyOptions(const Run& run, const ImportOptions& options) {
        query(
            "UPDATE runs SET kernel = coalesce(nullif(?, ''), kernel), "
            "device_name = coalesce(nullif(?, ''), device_name), "
            "problem_size = coalesce(nullif(?, '[]'), problem_size) WHERE id = ?")
            .with(options.kernel, options.deviceName,
                  fmt::format("[{}]", fmt::join(options.problemSize, ",")), run.id)
            .next();
        for (const Metric& metric : run.metrics) {
            if (options.higherIsBetter.empty() || metric.better != Better::Higher) continue;
            query("UPDATE metrics SET higher_is_better = 1 WHERE run = ? AND name = ?")
                .with(run.id, metric.name)
                .next();
        }
        for (const std::string& name : options.changesProblem) {
            query("UPDATE parameters SET changes_problem = 1 WHERE run = ? AND name = ?")
                .with(run.id, name)
                .next();
        }
    }

private:
    [[nodiscard]] sql::Query query(const std::string& text) const {
        return {m_database.get(), text};
    }

    [[nodiscard]] std::int64_t idOf(const std::string& uuid) const {
        sql::Query row = query("SELECT id FROM runs WHERE uuid = ?");
        return row.with(uuid).next() ? row.integer(0) : 0;
    }

    void record(Run& run, std::span<Record> records) const {
        Recorder recorder(m_file);
        run.state = RunState::Running;
        recorder.begin(run, {}, {});
        for (Record& record : records) recorder.put(record);
        run.state = RunState::Finished;
        recorder.commit(run);
    }

    void remove(std::int64_t run) {
        if (run == 0) return;
        sql::execute(
            m_database.get(),
            fmt::format("BEGIN IMMEDIATE; DELETE FROM details WHERE result IN (SELECT id "
                        "FROM results WHERE run = {0}); DELETE FROM results WHERE run = {0};"
                        "DELETE FROM parameters WHERE run = {0}; DELETE FROM metrics WHERE "
                        "run = {0}; DELETE FROM runs WHERE id = {0}; COMMIT",
                        run));
    }

    std::filesystem::path m_file;
    std::shared_ptr<sqlite3> m_database;
};

void summarise(std::span<const Record> records, ImportOutcome& outcome) {
    outcome.results = records.size();
    for (const Record& record : records) {
        outcome.failed += record.result.status != Status::Ok ? 1 : 0;
        const std::optional<double> cost = costOf(outcome.run, record.result);
        if (cost && (!outcome.best || cost < costOf(outcome.run, *outcome.best)))
            outcome.best = record.result;
    }
}

}  // namespace

std::vector<ImportedFile> importResults(std::span<const std::filesystem::path> files,
                                        const std::filesystem::path& database,
                                        const ImportOptions& options) {
    std::vector<ResultFile> read(files.size());
    parallelFor(files.size(), 1, [&](std::size_t at, std::size_t /*last*/) {
        read[at] = readResultFile(files[at], options);
    });

    RunImporter importer(database);
    std::vector<ImportedFile> imported;
    for (ResultFile& file : read) {
        ImportedFile& report =
            imported.emplace_back(ImportedFile{files[imported.size()], file.format});
        for (ImportedRun& one : file.runs) {
            const bool added = importer.add(one);
            if (added) {
                report.notes = file.notes;
            } else {
                importer.applyOptions(one.run, options);
            }
            report.runs.push_back({one.run, added});
        }
    }

    const std::vector<Run> stored = Store(database).runs();
    for (std::size_t file = 0; file < read.size(); ++file) {
        for (std::size_t at = 0; at < read[file].runs.size(); ++at) {
            ImportOutcome& outcome = imported[file].runs[at];
            const auto found = std::ranges::find(stored, outcome.run.id, &Run::id);
            if (found != stored.end()) outcome.run = *found;
            summarise(read[file].runs[at].records, outcome);
        }
    }
    return imported;
}

}  // namespace hone
