#include "core/analysis/history.h"

#include <algorithm>
#include <cmath>

#include "core/store/store.h"

namespace hone {

std::vector<RunListing> listRuns(const std::filesystem::path& database) {
    if (!exists(database)) return {};
    const Store store(database);
    std::vector<RunListing> listings;
    for (const Run& run : store.runs()) {
        const std::vector<Finalist> finalists = store.finalists(run);
        listings.push_back(
            {run, store.resultCount(run),
             finalists.empty() ? NAN : finalists.front().result.metrics[run.objective]});
    }
    std::ranges::reverse(listings);
    return listings;
}

ResultTable loadResults(const Store& store, const Run& run) {
    ResultTableBuilder builder(run);
    store.forEachResult(run, [&](const Result& result) { builder.put(result); });
    return builder.snapshot();
}

std::optional<ResultTable> latestResults(const std::filesystem::path& database,
                                         std::string_view kernel) {
    if (!exists(database)) return std::nullopt;
    const Store store(database);
    for (std::vector<Run> runs = store.runs(); !runs.empty(); runs.pop_back()) {
        if (runs.back().kernel != kernel) continue;
        ResultTable table = loadResults(store, runs.back());
        if (!table.empty()) return table;
    }
    return std::nullopt;
}

}  // namespace hone
