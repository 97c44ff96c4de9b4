#include "core/store/schema/schema.h"

namespace hone::sql {

const char* const suiteTables = R"(
CREATE TABLE suite_runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE, started TEXT NOT NULL, label TEXT NOT NULL,
    graphs INTEGER NOT NULL, notes TEXT NOT NULL, git_commit TEXT NOT NULL);
CREATE TABLE suite_devices (
    run INTEGER NOT NULL REFERENCES suite_runs, device TEXT NOT NULL, name TEXT NOT NULL,
    driver TEXT NOT NULL, compiler TEXT NOT NULL, ceilings TEXT NOT NULL);
CREATE TABLE suite_results (
    run INTEGER NOT NULL REFERENCES suite_runs, kernel TEXT NOT NULL, variant TEXT NOT NULL,
    device TEXT NOT NULL, parameters TEXT NOT NULL, status TEXT NOT NULL, message TEXT NOT NULL,
    checked INTEGER NOT NULL, samples_ms BLOB, checksum REAL, steps TEXT NOT NULL,
    target_size REAL, size REAL, reps REAL, iterations REAL, launches REAL, bytes REAL, flops REAL,
    declared_launches REAL, declared_bytes REAL, declared_flops REAL, on_cpu INTEGER NOT NULL,
    time_ms REAL, time_error_ms REAL);
CREATE INDEX suite_results_by_run ON suite_results (run);
)";

}  // namespace hone::sql
