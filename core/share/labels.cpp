#include "core/share/labels.h"

#include <fmt/core.h>

#include "core/store/database.h"

namespace hone {

void relabelRun(const std::filesystem::path& database, RunKind kind, std::int64_t id,
                const Relabelling& change) {
    const char* table = kind == RunKind::Suite ? "suite_runs" : "runs";
    // As a reader first, since a writer would make a missing file.
    if (const std::shared_ptr<sqlite3> reader = sql::open(database, sql::Mode::Read);
        !sql::Query(reader.get(), fmt::format("SELECT 1 FROM {} WHERE id = ?", table))
             .with(id)
             .next()) {
        throw InputError({database}, fmt::format("it has no {}run {}",
                                                 kind == RunKind::Suite ? "suite " : "", id));
    }
    const std::shared_ptr<sqlite3> writer = sql::open(database, sql::Mode::Write);
    sql::Query(writer.get(), fmt::format("UPDATE {} SET label = iif(?, ?, label), "
                                         "notes = iif(?, ?, notes) WHERE id = ?",
                                         table))
        .with(change.label.has_value(), change.label.value_or(""), change.notes.has_value(),
              change.notes.value_or(""), id)
        .next();
}

std::vector<SuiteRunListing> listSuiteRuns(const std::filesystem::path& database) {
    const std::shared_ptr<sqlite3> reader = sql::open(database, sql::Mode::Read);
    std::vector<SuiteRunListing> runs;
    for (sql::Query row(reader.get(),
                        "SELECT id, uuid, started, label, notes, git_commit, "
                        "(SELECT group_concat(name, ', ') FROM suite_devices WHERE run = id), "
                        "(SELECT count(*) FROM suite_results WHERE run = id) "
                        "FROM suite_runs ORDER BY started, id");
         row.next();) {
        runs.push_back({row.integer(0), row.text(1), row.text(2), row.text(3), row.text(4),
                        row.text(5), row.text(6), row.integer(7)});
    }
    return runs;
}

}  // namespace hone
