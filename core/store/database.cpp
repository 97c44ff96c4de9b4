#include "core/store/database.h"

#include <fmt/format.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "core/store/journal.h"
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
        errno = sqlite3_system_errno(handle);
        throw InputError(location, systemError("cannot open this database").what());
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

/// Appends the numbers of a JSON array such as "[1,null,2.5]". This is the inner loop of a scan.
template <class Number>
void readNumbers(std::string_view text, std::vector<Number>& numbers) {
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); end - at > 2;) {
        Number number = std::numeric_limits<Number>::quiet_NaN();
        at = std::from_chars(at + 1, end, number).ptr;
        while (at < end && *at != ',') ++at;
        numbers.push_back(number);
    }
}

}  // namespace

std::shared_ptr<sqlite3> open(const std::filesystem::path& file, Mode mode,
                              std::function<bool()> keepWaiting) {
    const Location location{file.string()};
    // SQLite keeps its side files beside the target of a symbolic link.
    std::error_code unreachable;
    std::filesystem::path path = weakly_canonical(absolute(file), unreachable);
    if (unreachable) path = absolute(file);
    const bool folderIsWritable = access(path.parent_path().c_str(), W_OK) == 0;
    if (mode == Mode::Write && !folderIsWritable) {
        throw InputError(
            location,
            systemError("cannot keep results in this folder (--db names another place)").what());
    }
    // A writer may have to sit out the merge or import of gigabytes.
    const auto patience = std::make_shared<Patience>(
        Patience{mode == Mode::Write ? 600 : 60, std::move(keepWaiting)});
    std::shared_ptr<sqlite3> database = connectTo(uriOf(path), mode, location, patience);
    const bool writable = folderIsWritable && sqlite3_db_readonly(database.get(), "main") == 0;
    if (!writable && usesLog(database.get()) && !std::filesystem::exists(path.string() + "-wal")) {
        // SQLite reads it without making its side files only if told that it won't change.
        database = connectTo(uriOf(path) + "?immutable=1", mode, location, patience);
    } else {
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
    }
    sqlite3* handle = database.get();
    sqlite3_busy_handler(handle, awaitLock, patience.get());
    Query::allowScans(handle);
    const bool ready = hasSchema(handle, location);
    if (mode == Mode::Write) prepareForWriting(handle, file);
    if (mode == Mode::Read && !ready) throw InputError(location, "it holds no results");
    return database;
}

const std::string& resultColumns() {
    static const std::string columns = [] {
        std::string text =
            "configuration, status, limiter, reused, throttled, impossible, over_limit, arrived_s, "
            "user_metrics";
        for (const Metric& metric : builtinMetrics()) text += ", " + metric.name;
        return text;
    }();
    return columns;
}

void readResult(const Query& row, Result& result) {
    result.id = row.integer(0);
    result.configuration.clear();
    readNumbers(row.view(1), result.configuration);
    result.status = fromName<Status>(statusNames, row.view(2));
    result.limiter = fromName<Limiter>(limiterNames, row.view(3));
    result.reused = row.integer(4) != 0;
    result.throttled = row.integer(5) != 0;
    result.impossible = row.integer(6) != 0;
    result.overLimit = row.integer(7) != 0;
    result.arrived = row.number(8);
    result.metrics.resize(metric::BuiltinCount);
    for (int at = 0; at < metric::BuiltinCount; ++at) result.metrics[at] = row.number(10 + at);
    readNumbers(row.view(9), result.metrics);
}

void addResult(Query& query, const Result& result) {
    std::vector<std::string> userMetrics;
    for (std::size_t at = metric::BuiltinCount; at < result.metrics.size(); ++at) {
        userMetrics.push_back(std::isfinite(result.metrics[at]) ? fmt::to_string(result.metrics[at])
                                                                : "null");
    }
    query.add(fmt::format("[{}]", fmt::join(result.configuration, ",")));
    query.add(nameOf(result.status)).add(nameOf(result.limiter));
    query.add(result.reused)
        .add(result.throttled)
        .add(result.impossible)
        .add(result.overLimit)
        .add(result.arrived);
    query.add(fmt::format("[{}]", fmt::join(userMetrics, ",")));
    for (int at = 0; at < metric::BuiltinCount; ++at) query.add(result.metrics.at(at));
}

std::vector<StepTime> readSteps(std::string_view text) {
    std::vector<StepTime> steps;
    for (const nlohmann::json& step : nlohmann::json::parse(text, nullptr, false)) {
        if (!step.is_object())
            throw InputError("the database is damaged: it cannot say a result's steps");
        steps.push_back(
            {step.value("entry", ""), step.value("launches", 0U), step.value("time_ms", 0.0)});
    }
    return steps;
}

std::string placeholders(std::size_t count) {
    return fmt::to_string(fmt::join(std::string(count, '?'), ", "));
}

Blob blobOf(std::span<const float> samples) {
    return {{reinterpret_cast<const char*>(samples.data()), samples.size_bytes()}};
}

std::vector<float> readSamples(std::string_view bytes) {
    std::vector<float> samples(bytes.size() / sizeof(float));
    bytes.copy(reinterpret_cast<char*>(samples.data()), samples.size() * sizeof(float));
    return samples;
}

ResultDetail readDetail(const Query& row, int column) {
    ResultDetail detail{row.text(column), row.text(column + 1), readSamples(row.view(column + 2)),
                        readSteps(row.view(column + 3))};
    const auto counters = nlohmann::json::parse(row.view(column + 4), nullptr, false);
    for (const auto& [name, value] : counters.items()) {
        if (value.is_number()) detail.counters[name] = value;
    }
    return detail;
}

}  // namespace hone::sql
