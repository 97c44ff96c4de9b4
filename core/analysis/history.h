#pragma once

#include <filesystem>

#include "core/analysis/result_table.h"

namespace hone {

class Store;

struct RunListing {
    Run run;
    std::size_t results = 0;
    /// The objective of its winner; NaN if it had no final round.
    double best = 0;
};

/// Newest first; none where there is no database yet.
std::vector<RunListing> listRuns(const std::filesystem::path& database);

ResultTable loadResults(const Store& store, const Run& run);

/// The newest run of a kernel that has results; nothing if there is none, or no database yet.
std::optional<ResultTable> latestResults(const std::filesystem::path& database,
                                         std::string_view kernel);

}  // namespace hone
