#include "core/store/database.h"

#include <fmt/format.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/store/schema/schema.h"

namespace hone::sql {
namespace {

constexpr int applicationId = 0x486F6E65;  // "Hone"
constexpr int schemaVersion = 1;

/// SQLite's write-ahead log needs memory that all users of the file share, so one machine.
bool isOnLocalDisk(const std::filesystem::path& file) {
    // A file server cannot tell that other machines use its own disk.
    if (const char* shared = std::getenv("HONE_SHARED_DISK"); shared != nullptr && *shared == '1')
        return false;
    constexpr long zfs = 0x2FC12FC1;
    constexpr std::array<long, 7> local{EXT4_SUPER_MAGIC,
                                        XFS_SUPER_MAGIC,
                                        BTRFS_SUPER_MAGIC,
                                        F2FS_SUPER_MAGIC,
                                        TMPFS_MAGIC,
                                        OVERLAYFS_SUPER_MAGIC,
                                        zfs};
    struct statfs status {};
    return statfs(file.c_str(), &status) == 0 &&
           std::ranges::find(local, status.f_type) != local.end();
}

/// Whether it has Hone's tables; false for one with no tables at all.
bool hasSchema(sqlite3* database, const Location& location) {
    Query row(database,
              "SELECT (SELECT count(*) FROM sqlite_master), application_id, user_version "
              "FROM pragma_application_id, pragma_user_version");
    row.next();
    if (row.integer(0) == 0) return false;
    if (row.integer(1) != applicationId) {
        throw InputError(location, "this SQLite file is not a Hone database");
    }
    if (row.integer(2) > schemaVersion) {
        throw InputError(location, "a newer Hone wrote this database; update Hone to open it");
    }
    return true;
}

void prepareForWriting(sqlite3* database, const std::filesystem::path& file) {
    if (isOnLocalDisk(file)) {
        // Without a sync at each commit, a killed process still loses nothing.
        execute(database, "PRAGMA synchronous = NORMAL");
        // Of two processes that switch at once, one is refused without waiting, and needn't care.
        sqlite3_exec(database, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    } else {
        // Readers are locked out from the first page written, so pages wait for the commit.
        execute(database, "PRAGMA cache_spill = 131072");
    }
    execute(database, "BEGIN IMMEDIATE");
    if (!hasSchema(database, {file.string()})) {
        execute(database, schema());
        execute(database, fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                      applicationId, schemaVersion));
    }
    execute(database, "COMMIT");
}

std::string uriOf(const std::filesystem::path& path) {
    std::string uri = "file://";
    for (const char letter : path.string()) {
        uri += letter == '%' || letter == '?' || letter == '#'
                   ? fmt::format("%{:X}", static_cast<int>(letter))
                   : std::string(1, letter);
    }
    return uri;
}

struct Patience {
    int seconds = 0;
    std::function<bool()> keepWaiting;
};

int awaitLock(void* patience, int tries) {
    constexpr int stepMilliseconds = 5;
    const auto& [seconds, keepWaiting] = *static_cast<Patience*>(patience);
    // Another Hone's commit is over within a few steps, and worth waiting for in any case.
    const bool patient = tries < 50 || !keepWaiting || keepWaiting();
    if (!patient || tries * stepMilliseconds >= 1000 * seconds) return 0;
    sqlite3_sleep(stepMilliseconds);
    return 1;
}

/// It has read nothing yet. `patience` lives as long as it does.
std::shared_ptr<sqlite3> connectTo(const std::string& uri, Mode mode, const Location& location,
                                   const std::shared_ptr<Patience>& patience) {
    // A reader too must be able to finish the log of a writer that was killed.
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI |
                      (mode == Mode::Write ? SQLITE_OPEN_CREATE : 0);
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(uri.c_str(), &handle, flags, nullptr);
    std::shared_ptr<sqlite3> database(handle,
                                      [patience](sqlite3* open) { sqlite3_close_v2(open); });
    if (code != SQLITE_OK) {
        const int cause = sqlite3_system_errno(handle);
        throw InputError(location, "cannot open this database: " +
                                       (cause != 0 ? std::generic_category().message(cause)
                                                   : sqlite3_errstr(code)));
    }
    return database;
}

/// Turns a file that came from a local disk over to the rollback journal; false while it is in use.
/// Under an exclusive lock, SQLite reads a log without shared memory. The connection keeps that
/// lock, so it must be closed.
bool leaveLog(sqlite3* database, const Location& location) {
    if (sqlite3_exec(database,
                     "PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_master", nullptr,
                     nullptr, nullptr) == SQLITE_BUSY)
        return false;
    hasSchema(database, location);
    execute(database, "PRAGMA journal_mode = DELETE");
    return true;
}

/// False where SQLite cannot make the files beside a log, as on a full disk.
bool canShareLog(sqlite3* database) {
    sqlite3_exec(database, "SELECT count(*) FROM sqlite_master", nullptr, nullptr, nullptr);
    const int code = sqlite3_extended_errcode(database);
    return code != SQLITE_IOERR_SHMOPEN && code != SQLITE_IOERR_SHMSIZE && code != SQLITE_CANTOPEN;
}

bool hasSideFile(const std::filesystem::path& path, const char* suffix) {
    return access((path.string() + suffix).c_str(), F_OK) == 0;
}

/// Reads a file and its log without writing a byte. With no shared memory there is no writer, and
/// nothing holds back one that comes later.
std::shared_ptr<sqlite3> connectWithoutLocks(const std::filesystem::path& path,
                                             const Location& location,
                                             const std::shared_ptr<Patience>& patience) {
    const bool hasLog = hasSideFile(path, "-wal");
    std::shared_ptr<sqlite3> database =
        connectTo(uriOf(path) + (hasLog ? "?mode=ro&vfs=unix-none" : "?immutable=1"), Mode::Read,
                  location, patience);
    sqlite3_db_config(database.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    execute(database.get(), "PRAGMA locking_mode = EXCLUSIVE");
    return database;
}

/// In the way that the file's disk and permissions allow.
std::shared_ptr<sqlite3> connectSuitably(const std::filesystem::path& path, Mode mode,
                                         const Location& location,
                                         const std::shared_ptr<Patience>& patience) {
    const bool folderIsWritable = access(path.parent_path().c_str(), W_OK) == 0;
    if (mode == Mode::Write && !folderIsWritable) {
        throw InputError(
            location,
            systemError("cannot keep results in this folder (--db names another place)").what());
    }
    std::shared_ptr<sqlite3> database = connectTo(uriOf(path), mode, location, patience);
    const bool writable = folderIsWritable && sqlite3_db_readonly(database.get(), "main") == 0;
    if (mode == Mode::Write && !writable)
        throw InputError(location, "this database is read-only; make it writable, or use a copy");
    // Side files that such a reader made would keep the file's owner from writing.
    if (!writable && usesLog(database.get()) &&
        !(hasSideFile(path, "-wal") && hasSideFile(path, "-shm")))
        return connectWithoutLocks(path, location, patience);
    for (int tries = 0; usesLog(database.get()) && !isOnLocalDisk(path); ++tries) {
        const bool left = writable && leaveLog(database.get(), location);
        database.reset();
        if (!left && (!writable || awaitLock(patience.get(), tries) == 0)) {
            throw InputError(location,
                             "the machine that holds this database is using it as a local "
                             "file; wait for that, or set HONE_SHARED_DISK=1 there");
        }
        database = connectTo(uriOf(path), mode, location, patience);
    }
    if (mode == Mode::Write || !writable || !usesLog(database.get()) || canShareLog(database.get()))
        return database;
    database.reset();
    return connectWithoutLocks(path, location, patience);
}

}  // namespace

std::shared_ptr<sqlite3> open(const std::filesystem::path& file, Mode mode,
                              std::function<bool()> keepWaiting) {
    const Location location{file.string()};
    // SQLite keeps its side files beside the target of a symbolic link.
    std::error_code unreachable;
    std::filesystem::path path = weakly_canonical(absolute(file), unreachable);
    if (unreachable) path = absolute(file);
    if (is_other(path, unreachable)) throw InputError(location, "a database must be a plain file");
    // A writer may have to sit out the merge or import of gigabytes.
    const auto patience = std::make_shared<Patience>(
        Patience{mode == Mode::Write ? 600 : 60, std::move(keepWaiting)});
    std::shared_ptr<sqlite3> database = connectSuitably(path, mode, location, patience);
    sqlite3* handle = database.get();
    sqlite3_busy_handler(handle, awaitLock, patience.get());
    Query::allowScans(handle);
    // A spoilt page is noticed when it is read, before anything is written into it.
    execute(handle, "PRAGMA cell_size_check = ON");
    const bool ready = hasSchema(handle, location);
    if (mode == Mode::Write) prepareForWriting(handle, file);
    if (mode == Mode::Read && !ready) throw InputError(location, "it holds no results");
    return database;
}

bool usesLog(sqlite3* database) {
    // Through SQLite's own descriptor: closing another would drop this process's locks on the file.
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    constexpr int readVersionOffset = 19;
    char version = 0;
    return file->pMethods->xRead(file, &version, 1, readVersionOffset) == SQLITE_OK && version == 2;
}

}  // namespace hone::sql
