#include "core/trace/timeline/scratch.h"

#include <sqlite3.h>

#include "core/base/error.h"

namespace hone {

std::shared_ptr<sqlite3> openScratch() {
    sqlite3* handle = nullptr;
    const int code =
        sqlite3_open_v2("", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    std::shared_ptr<sqlite3> database(handle, sqlite3_close_v2);
    if (code != SQLITE_OK) throw Error("cannot make a scratch database");
    sql::execute(handle, "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN");
    return database;
}

}  // namespace hone
