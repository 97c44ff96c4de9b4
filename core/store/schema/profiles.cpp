#include "core/store/schema/schema.h"

namespace hone::sql {

// `instruction` is a position in profile_instructions, and `function` one in profile_functions.
// core/profile/wave_blobs.h gives the layout of the blobs.
const char* const profileTables = R"(
CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE, started TEXT NOT NULL, kernel TEXT NOT NULL,
    configuration TEXT NOT NULL, origin TEXT NOT NULL, device_name TEXT NOT NULL,
    result INTEGER REFERENCES results, unit TEXT NOT NULL);
CREATE TABLE profile_metrics (
    profile INTEGER NOT NULL REFERENCES profiles, name TEXT NOT NULL, value REAL,
    PRIMARY KEY (profile, name));
CREATE TABLE profile_counters (
    profile INTEGER NOT NULL REFERENCES profiles, name TEXT NOT NULL, value REAL,
    PRIMARY KEY (profile, name));
CREATE TABLE profile_findings (
    profile INTEGER NOT NULL REFERENCES profiles, position INTEGER NOT NULL, topic TEXT NOT NULL,
    statement TEXT NOT NULL, evidence TEXT NOT NULL, file TEXT, line INTEGER,
    PRIMARY KEY (profile, position));
CREATE TABLE profile_notes (
    profile INTEGER NOT NULL REFERENCES profiles, position INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (profile, position));
CREATE TABLE profile_parts (
    profile INTEGER NOT NULL REFERENCES profiles, position INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (profile, position));
CREATE TABLE profile_functions (
    profile INTEGER NOT NULL REFERENCES profiles, position INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (profile, position));
CREATE TABLE profile_files (
    profile INTEGER NOT NULL REFERENCES profiles, position INTEGER NOT NULL, path TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES contents, PRIMARY KEY (profile, position));
CREATE TABLE profile_instructions (
    profile INTEGER NOT NULL REFERENCES profiles, position INTEGER NOT NULL,
    function INTEGER NOT NULL, address INTEGER NOT NULL, text TEXT NOT NULL, executions REAL,
    hits INTEGER NOT NULL, latency INTEGER NOT NULL, stall INTEGER NOT NULL, idle INTEGER NOT NULL,
    caveat TEXT NOT NULL, class TEXT NOT NULL, cost REAL, file TEXT, line INTEGER,
    PRIMARY KEY (profile, position));
CREATE TABLE profile_frames (
    profile INTEGER NOT NULL REFERENCES profiles, instruction INTEGER NOT NULL,
    depth INTEGER NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL,
    PRIMARY KEY (profile, instruction, depth));
CREATE TABLE profile_costs (
    profile INTEGER NOT NULL REFERENCES profiles, instruction INTEGER NOT NULL, part TEXT NOT NULL,
    cost REAL NOT NULL, PRIMARY KEY (profile, instruction, part));
CREATE TABLE profile_waves (
    profile INTEGER NOT NULL REFERENCES profiles, position INTEGER NOT NULL,
    engine INTEGER NOT NULL, compute_unit INTEGER NOT NULL, simd INTEGER NOT NULL,
    slot INTEGER NOT NULL, begin_cycle INTEGER NOT NULL, end_cycle INTEGER NOT NULL,
    states BLOB NOT NULL, executions BLOB NOT NULL, waits BLOB NOT NULL,
    PRIMARY KEY (profile, position));
CREATE TABLE profile_occupancy (
    profile INTEGER PRIMARY KEY REFERENCES profiles, events BLOB NOT NULL);
)";

}  // namespace hone::sql
