#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "core/project/project.h"
#include "core/store/records.h"

struct sqlite3;

namespace hone {

namespace sql {
class Query;
}

/// Some consecutive results of a run.
struct ResultSpan {
    std::int64_t firstId = 0;
    std::int64_t count = INT64_MAX;
};

/// Reads a results database. Use it from one thread at a time; any number may be open on one file,
/// also while a run writes to it.
class Store {
public:
    /// Throws InputError for a file that is missing, foreign or from a newer Hone, and so does
    /// any call that meets damage.
    explicit Store(const std::filesystem::path& file);

    /// Oldest first.
    [[nodiscard]] std::vector<Run> runs() const;
    [[nodiscard]] std::size_t resultCount(const Run& run) const;
    /// In the order of arrival. The argument of `visit` is overwritten after each call.
    void forEachResult(const Run& run, const std::function<void(const Result&)>& visit,
                       ResultSpan span = {}) const;
    /// A run's results in spans of `count`, for several readers to share. The last may be shorter.
    [[nodiscard]] std::vector<ResultSpan> spans(const Run& run, std::int64_t count) const;
    /// Among the results that can win; NaN if there is none.
    [[nodiscard]] double bestObjective(const Run& run) const;
    [[nodiscard]] ResultDetail detail(std::int64_t result) const;
    /// The id and ResultDetail::message of each failed result.
    [[nodiscard]] std::vector<std::pair<std::int64_t, std::string>> failures(const Run& run) const;
    /// Best first.
    [[nodiscard]] std::vector<Finalist> finalists(const Run& run) const;
    [[nodiscard]] std::vector<Activity> activities(const Run& run) const;
    /// Both by device, in the order of time.
    [[nodiscard]] std::map<std::string, std::vector<Reading>> readings(const Run& run) const;
    [[nodiscard]] std::map<std::string, std::vector<Operation>> operations(const Run& run) const;
    /// The project file, then the sources, as they were when the run began.
    [[nodiscard]] std::vector<SourceFile> files(const Run& run) const;

private:
    std::shared_ptr<sqlite3> m_database;
    /// Prepared once, since an export asks for the detail of each result.
    mutable std::shared_ptr<sql::Query> m_detail;
};

}  // namespace hone
