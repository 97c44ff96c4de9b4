#include "core/store/schema/schema.h"

namespace hone::sql {

// The blobs hold positions within their timeline, which a copy keeps. See docs/timelines.md.
const char* const timelineTables = R"(
CREATE TABLE timelines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE, started TEXT NOT NULL, origin TEXT NOT NULL,
    format TEXT NOT NULL, zero_ns INTEGER NOT NULL, length_ns INTEGER NOT NULL,
    events INTEGER NOT NULL, kernels INTEGER NOT NULL, kernel_ns INTEGER NOT NULL,
    copies INTEGER NOT NULL, copy_ns INTEGER NOT NULL, busy_ns INTEGER NOT NULL,
    idle_ns INTEGER NOT NULL, gpus INTEGER NOT NULL, notes TEXT NOT NULL);
CREATE TABLE timeline_breakdown (
    timeline INTEGER NOT NULL REFERENCES timelines, kind TEXT NOT NULL, name TEXT NOT NULL,
    count INTEGER NOT NULL, total_ns INTEGER NOT NULL, min_ns INTEGER NOT NULL,
    max_ns INTEGER NOT NULL, bytes INTEGER NOT NULL);
CREATE INDEX timeline_breakdown_by_timeline ON timeline_breakdown (timeline);
CREATE TABLE timeline_lanes (
    timeline INTEGER NOT NULL REFERENCES timelines, position INTEGER NOT NULL, kind TEXT NOT NULL,
    process INTEGER NOT NULL, process_name TEXT NOT NULL, name TEXT NOT NULL,
    depth INTEGER NOT NULL, levels INTEGER NOT NULL, low REAL, high REAL,
    PRIMARY KEY (timeline, position));
CREATE TABLE timeline_chunks (
    timeline INTEGER NOT NULL REFERENCES timelines, lane INTEGER NOT NULL, depth INTEGER NOT NULL,
    level INTEGER NOT NULL, start_ns INTEGER NOT NULL, reach_ns INTEGER NOT NULL,
    pieces BLOB NOT NULL);
CREATE INDEX timeline_chunks_by_time ON timeline_chunks (timeline, lane, depth, level, reach_ns);
CREATE TABLE timeline_names (
    timeline INTEGER NOT NULL REFERENCES timelines, position INTEGER NOT NULL, names BLOB NOT NULL,
    PRIMARY KEY (timeline, position));
)";

}  // namespace hone::sql
