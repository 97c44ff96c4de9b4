#include "core/store/schema/schema.h"

namespace hone::sql {

const char* const runTables = R"(
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE, started TEXT NOT NULL, seconds REAL NOT NULL,
    state TEXT NOT NULL, kernel TEXT NOT NULL, device TEXT NOT NULL, device_name TEXT NOT NULL,
    driver TEXT NOT NULL, compiler TEXT NOT NULL, strategy TEXT NOT NULL, seed INTEGER NOT NULL,
    checking TEXT NOT NULL, objectives TEXT NOT NULL, label TEXT NOT NULL, command TEXT NOT NULL,
    timeout_s REAL NOT NULL, compile_timeout_s REAL NOT NULL, notes TEXT NOT NULL,
    git_commit TEXT NOT NULL, replaced_constants TEXT NOT NULL, problem_size TEXT NOT NULL,
    suite_size REAL, on_cpu INTEGER NOT NULL);
CREATE TABLE parameters (
    run INTEGER NOT NULL REFERENCES runs, position INTEGER NOT NULL, name TEXT NOT NULL,
    changes_problem INTEGER NOT NULL, choices TEXT NOT NULL, PRIMARY KEY (run, position));
CREATE TABLE metrics (
    run INTEGER NOT NULL REFERENCES runs, position INTEGER NOT NULL, name TEXT NOT NULL,
    label TEXT NOT NULL, unit TEXT NOT NULL, higher_is_better INTEGER NOT NULL,
    PRIMARY KEY (run, position));
CREATE TABLE contents (hash TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE files (
    run INTEGER NOT NULL REFERENCES runs, position INTEGER NOT NULL, path TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES contents, PRIMARY KEY (run, position));
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL REFERENCES runs, configuration TEXT NOT NULL,
    status TEXT NOT NULL, limiter TEXT NOT NULL, reused INTEGER NOT NULL,
    throttled INTEGER NOT NULL, impossible INTEGER NOT NULL, over_limit INTEGER NOT NULL,
    arrived_s REAL NOT NULL, user_metrics TEXT NOT NULL,
    time_ms REAL, time_error_ms REAL, samples REAL, gb_per_s REAL,
    gflop_per_s REAL, registers REAL, spill_bytes REAL, shared_bytes REAL, occupancy REAL,
    max_block_size REAL, block_multiple REAL, clock_mhz REAL, compile_ms REAL, error_abs REAL,
    error_rel REAL, error_rms REAL, error_nrms REAL, energy_mj REAL, energy_error_mj REAL,
    power_w REAL);
CREATE INDEX results_by_run ON results (run);
CREATE TABLE details (
    result INTEGER PRIMARY KEY REFERENCES results, message TEXT NOT NULL, log TEXT NOT NULL,
    samples_ms BLOB, steps TEXT NOT NULL, counters TEXT NOT NULL, key TEXT NOT NULL,
    camp INTEGER NOT NULL);
CREATE INDEX details_by_key ON details (key);
CREATE TABLE finalists (
    result INTEGER PRIMARY KEY REFERENCES results, position INTEGER NOT NULL, cold_ms REAL,
    cold_error_ms REAL, warm_ms REAL, warm_error_ms REAL, winner INTEGER NOT NULL,
    tied INTEGER NOT NULL, is_default INTEGER NOT NULL);
CREATE TABLE activities (
    run INTEGER NOT NULL REFERENCES runs, worker TEXT NOT NULL, kind TEXT NOT NULL,
    start_s REAL NOT NULL, seconds REAL NOT NULL, result INTEGER REFERENCES results);
CREATE INDEX activities_by_run ON activities (run);
CREATE TABLE readings (
    run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL, at_s REAL NOT NULL, power_w REAL,
    clock_mhz REAL, memory_clock_mhz REAL, celsius REAL, throttle INTEGER NOT NULL);
CREATE INDEX readings_by_run ON readings (run);
CREATE TABLE operations (
    run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL, is_copy INTEGER NOT NULL,
    name TEXT NOT NULL, start_s REAL NOT NULL, seconds REAL NOT NULL, launches INTEGER NOT NULL,
    busy_s REAL NOT NULL, bytes INTEGER NOT NULL);
CREATE INDEX operations_by_run ON operations (run);
CREATE TABLE run_ceilings (run INTEGER PRIMARY KEY REFERENCES runs, ceilings TEXT NOT NULL);
)";

}  // namespace hone::sql
