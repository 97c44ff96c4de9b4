#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/suite/records.h"

struct sqlite3;

namespace hone {

/// A database's suite runs, oldest first, with their results; with an `id`, just that one if it is
/// there. Throws InputError as Store does.
std::vector<SuiteRun> readSuiteRuns(const std::filesystem::path& file,
                                    std::optional<std::int64_t> id = {});

/// Writes one suite run. Each call is committed.
class SuiteRecorder {
public:
    /// Makes the file if need be, and gives the run its id and start.
    SuiteRecorder(const std::filesystem::path& file, SuiteRun& run,
                  const std::string& gitCommit = {});

    void add(const SuiteDevice& device);
    void add(const SuiteResult& result);

private:
    std::shared_ptr<sqlite3> m_database;
    std::int64_t m_run = 0;
};

}  // namespace hone
