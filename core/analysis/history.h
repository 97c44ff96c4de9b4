#pragma once

#include <filesystem>

#include "core/analysis/result_table.h"

namespace hone {

struct RunListing {
    Run run;
    std::size_t results = 0;
    /// The objective of its winner, or of its best result so far; NaN if none can win.
    double best = 0;
};

/// Newest first; none where there is no database yet.
std::vector<RunListing> listRuns(const std::filesystem::path& database);

/// As git abbreviates it, with any "-dirty".
std::string shortCommit(const std::string& commit);

/// Reads on all cores.
ResultTable loadResults(const std::filesystem::path& database, const Run& run);

/// The newest run of a kernel (of any, for no name) that has results; nothing if there is none, or
/// no database yet.
std::optional<ResultTable> latestResults(const std::filesystem::path& database,
                                         std::string_view kernel);

}  // namespace hone
