#pragma once

#include <catch2/catch.hpp>
#include <cstdlib>

#include "core/base/files.h"
#include "core/store/database.h"
#include "core/store/recorder.h"
#include "core/store/store.h"
#include "tests/support/environment.h"
#include "tests/support/results.h"

namespace hone::test {

namespace fs = std::filesystem;
using Catch::Contains;

inline void alter(const fs::path& database, const std::string& statements) {
    sql::execute(sql::open(database, sql::Mode::Write).get(), statements);
}

/// The first column of each row, a line for each.
inline std::string ask(const fs::path& database, const std::string& question) {
    const std::shared_ptr<sqlite3> reader = sql::open(database, sql::Mode::Read);
    std::string lines;
    for (sql::Query row(reader.get(), question); row.next();) lines += row.text(0) + "\n";
    return lines;
}

/// Writes a run step by step, as a search does. A result's key for reuse is "key" and its number.
class Author {
public:
    explicit Author(const fs::path& database, const std::vector<SourceFile>& files = {},
                    Run run = madeUpRun())
        : m_recorder(database), m_run(std::move(run)) {
        m_recorder.begin(m_run, files, {});
    }

    /// Returns the id of the last.
    std::int64_t measure(const std::vector<double>& times) {
        for (const double time : times) {
            Record& record = m_records.emplace_back();
            record.result = madeUpResult(m_records.size() - 1, time);
            record.result.id = 0;
            record.result.metrics.resize(m_run.metrics.size(), -time);
            record.detail.samples = {static_cast<float>(time)};
            record.key = "key" + std::to_string(m_records.size());
            m_recorder.put(record);
            m_recorder.add(Activity{"device", "time", record.result.arrived, 1, record.result.id});
        }
        m_run.seconds += 1;
        m_recorder.commit(m_run);
        return m_records.back().result.id;
    }

    /// The first result wins, with a new time.
    void finish(double time) {
        m_records.front().result.metrics[metric::Time] = time;
        m_recorder.put(m_records.front());
        m_recorder.add(std::vector{Finalist{.result = m_records.front().result, .winner = true}});
        m_run.state = RunState::Finished;
        m_recorder.commit(m_run);
    }

private:
    Recorder m_recorder;
    Run m_run;
    std::vector<Record> m_records;
};

/// While it lives, databases are treated as on a network file system.
struct SharedDisk {
    SharedDisk() { setenv("HONE_SHARED_DISK", "1", 1); }
    ~SharedDisk() { unsetenv("HONE_SHARED_DISK"); }
    SharedDisk(const SharedDisk&) = delete;
    SharedDisk& operator=(const SharedDisk&) = delete;
};

}  // namespace hone::test
