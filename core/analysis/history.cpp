#include "core/analysis/history.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/store/store.h"

namespace hone {

std::vector<RunListing> listRuns(const std::filesystem::path& database) {
    if (!exists(database)) return {};
    const Store store(database);
    std::vector<RunListing> listings;
    for (const Run& run : store.runs()) {
        const std::vector<Finalist> finalists = store.finalists(run);
        listings.push_back({run, store.resultCount(run),
                            finalists.empty() ? store.bestObjective(run)
                                              : finalists.front().result.metrics[run.objective]});
    }
    std::ranges::reverse(listings);
    return listings;
}

std::string shortCommit(const std::string& commit) {
    return commit.substr(0, 8) + (commit.ends_with("-dirty") ? "-dirty" : "");
}

ResultTable loadResults(const std::filesystem::path& database, const Run& run) {
    const std::vector<ResultSpan> spans = Store(database).spans(run, 8 * ResultTable::chunkRows);
    std::vector<ResultTable> parts(spans.size());
    parallelFor(spans.size(), 1, [&](std::size_t part, std::size_t /*last*/) {
        ResultTableBuilder builder(run);
        Store(database).forEachResult(
            run, [&](const Result& result) { builder.put(result); }, spans[part]);
        parts[part] = builder.snapshot();
    });
    ResultTableBuilder whole(run);
    for (const ResultTable& part : parts) whole.append(part);
    return whole.snapshot();
}

std::optional<ResultTable> latestResults(const std::filesystem::path& database,
                                         std::string_view kernel) {
    if (!exists(database)) return std::nullopt;
    const Store store(database);
    for (std::vector<Run> runs = store.runs(); !runs.empty(); runs.pop_back()) {
        if (!kernel.empty() && runs.back().kernel != kernel) continue;
        ResultTable table = loadResults(database, runs.back());
        if (!table.empty()) return table;
    }
    return std::nullopt;
}

}  // namespace hone
