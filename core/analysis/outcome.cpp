#include "core/analysis/outcome.h"

#include <fmt/core.h>

#include "core/analysis/column.h"

namespace hone {

std::string describeOutcome(const Summary& summary) {
    const Run& run = summary.run;
    std::vector<std::string> lines;
    for (const Result& winner : summary.winners) {
        lines.push_back(fmt::format(
            "Best{}: {} with {}", summary.finalists.empty() ? " so far" : "",
            formatQuantity(winner.metrics.at(run.objective), run.metrics.at(run.objective).unit),
            describe(run.parameters, winner.configuration)));
    }
    if (lines.empty()) lines.emplace_back("No correct configuration was found.");

    std::vector<std::string> counts;
    for (std::size_t status = 0; status < summary.counts.size(); ++status) {
        if (summary.counts[status] == 0) continue;
        counts.push_back(fmt::format("{} {}", summary.counts[status], statusNames[status]));
    }
    if (!counts.empty()) {
        const std::string reused =
            summary.reused > 0 ? fmt::format("; {} from earlier runs", summary.reused) : "";
        lines.push_back(fmt::format("Results: {}{}.", join(counts, ", "), reused));
    }
    if (!summary.ending.empty()) lines.push_back(summary.ending);
    if (run.checking == Checking::Majority && !summary.winners.empty()) {
        lines.emplace_back(
            "There is no reference, so results were only checked against each other.");
    }
    for (const auto& [result, detail] : summary.failures) {
        lines.push_back(fmt::format("First {}: {}", nameOf(result.status), detail.message));
    }
    return join(lines, "\n");
}

}  // namespace hone
