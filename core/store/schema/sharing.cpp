#include "core/store/schema/schema.h"

namespace hone::sql {

// core/share/attachments.h explains the columns.
const char* const sharingTables = R"(
CREATE TABLE attachments (
    run INTEGER NOT NULL REFERENCES runs, kind TEXT NOT NULL, path TEXT NOT NULL,
    bytes INTEGER NOT NULL, hash TEXT NOT NULL, stored TEXT REFERENCES contents,
    PRIMARY KEY (run, kind, path));
CREATE TABLE packed_files (
    position INTEGER PRIMARY KEY, kind TEXT NOT NULL, path TEXT NOT NULL, bytes INTEGER NOT NULL,
    hash TEXT NOT NULL, stored TEXT REFERENCES contents);
)";

}  // namespace hone::sql
