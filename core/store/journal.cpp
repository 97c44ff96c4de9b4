#include "core/store/journal.h"

#include <sqlite3.h>

namespace hone::sql {

bool usesLog(sqlite3* database) {
    // Through SQLite's own descriptor: closing another would drop this process's locks on the file.
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    constexpr int readVersionOffset = 19;
    char version = 0;
    return file->pMethods->xRead(file, &version, 1, readVersionOffset) == SQLITE_OK && version == 2;
}

}  // namespace hone::sql
