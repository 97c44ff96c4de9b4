#pragma once

#include <filesystem>
#include <functional>

#include "core/project/project.h"
#include "core/store/query.h"
#include "core/store/records.h"

namespace hone {

struct Ceilings;

/// A result with all that is stored about it.
struct Record {
    Result result;
    ResultDetail detail;
    /// Covers everything that the outcome depends on.
    std::string key;
    /// Under a majority vote, results that agree with each other share a camp. 0 for none.
    std::int64_t camp = 0;
};

struct TimeLimits {
    Seconds launch{};
    Seconds compile{};
};

/// Writes one run. Nothing is in the file until commit(). Once a write has failed, all later ones
/// fail too, so the file stays as the last commit left it.
class Recorder {
public:
    /// Makes the file if need be. `keepWaiting` is asked often while another process has it locked.
    explicit Recorder(const std::filesystem::path& file, std::function<bool()> keepWaiting = {});

    /// Gives the run its id, uuid and start, and stores it with its files.
    void begin(Run& run, std::span<const SourceFile> files, const TimeLimits& limits);
    /// A result without an id is added and gets one; any other replaces its row.
    void put(Record& record);
    /// Of the run's device, so that the database has a roofline wherever it goes.
    void add(const Ceilings& ceilings);
    void add(const Activity& activity);
    void add(const std::string& device, const Reading& reading);
    void add(const std::string& device, const Operation& operation);
    void add(std::span<const Finalist> finalists);
    /// Also stores the run's state and seconds.
    void commit(const Run& run);

    /// The latest with this key, unless it is a time-out under a lower limit than this run's, or
    /// its samples are no times.
    /// Camps mean something only within a run, so a vote comes only from `resumedRun`.
    std::optional<Record> findReusable(const std::string& key, std::int64_t resumedRun);
    Record load(std::int64_t result);
    std::vector<std::int64_t> membersOf(std::int64_t camp);

private:
    /// Does `work` within the open transaction, or a new one.
    void write(const std::function<void()>& work);

    std::shared_ptr<sqlite3> m_database;
    std::int64_t m_run = 0;
    TimeLimits m_limits;
    std::exception_ptr m_failure;
    sql::Query m_putResult;
    sql::Query m_putDetail;
    sql::Query m_putActivity;
    sql::Query m_putReading;
    sql::Query m_putOperation;
    sql::Query m_putState;
    sql::Query m_findKey;
    sql::Query m_load;
};

}  // namespace hone
