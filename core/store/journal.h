#pragma once

struct sqlite3;

namespace hone::sql {

/// Whether the file's header asks for the write-ahead log. It takes no lock and makes no side file.
bool usesLog(sqlite3* database);

}  // namespace hone::sql
