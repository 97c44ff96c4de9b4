#include "core/analysis/outcome.h"

#include <fmt/core.h>

#include <numeric>

#include "core/analysis/column.h"

namespace hone {
namespace {

std::string describeWinner(const Run& run, const Result& winner) {
    return formatQuantity(winner.metrics.at(run.objective), run.metrics.at(run.objective).unit) +
           " with " + describe(run.parameters, winner.configuration);
}

}  // namespace

std::string formatCounts(const Summary& summary) {
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < summary.counts.size(); ++at) {
        if (summary.counts[at] > 0)
            parts.push_back(fmt::format("{} {}", summary.counts[at], statusNames.at(at)));
    }
    const std::uint64_t total = std::reduce(summary.counts.begin(), summary.counts.end());
    return fmt::format("{} configuration{} in {}{}{}", total, total == 1 ? "" : "s",
                       formatDuration(Seconds(summary.run.seconds)),
                       parts.empty() ? "" : ": " + join(parts, ", "),
                       summary.reused > 0 ? fmt::format(" ({} reused)", summary.reused) : "");
}

std::string formatResources(const Result& result) {
    const std::vector<double>& metrics = result.metrics;
    std::vector<std::string> parts;
    if (metrics[metric::Registers] > 0)
        parts.push_back(fmt::format("{} registers", metrics[metric::Registers]));
    if (metrics[metric::SpillBytes] > 0)
        parts.push_back(formatBytes(metrics[metric::SpillBytes]) + " spilled");
    if (metrics[metric::SharedBytes] > 0)
        parts.push_back(formatBytes(metrics[metric::SharedBytes]) + " of shared memory");
    if (result.limiter != Limiter::Unknown) {
        parts.push_back(fmt::format("{:.0f}% occupancy (limited by {})", metrics[metric::Occupancy],
                                    nameOf(result.limiter)));
    }
    return join(parts, ", ");
}

std::string_view describeChecking(Checking checking) {
    switch (checking) {
    case Checking::Reference:
        return "Outputs were checked against the reference.";
    case Checking::DefaultConfiguration:
        return "Outputs were checked against the default configuration, since there is no "
               "reference.";
    case Checking::Majority:
        return "The winner was only cross-checked: with no reference, the majority of "
               "configurations decided.";
    case Checking::None:
        break;
    }
    return "Outputs were NOT checked.";
}

std::string describeOverall(const SweepSummary& sweep) {
    if (!sweep.overall)
        return "No configuration that was tried at every size is correct at all of them.";
    return fmt::format("Best overall: {}\n  {:.1f}% behind each size's best, as a geometric mean",
                       describe(sweep.points.front().search.run.parameters, *sweep.overall),
                       100 * (sweep.slowdown - 1));
}

std::string describeOutcome(const Summary& summary) {
    std::vector<std::string> lines;
    for (const Result& winner : summary.winners) {
        lines.push_back((summary.finalists.empty() ? "Best so far: " : "Best: ") +
                        describeWinner(summary.run, winner));
    }
    if (lines.empty()) {
        lines.emplace_back(summary.overLimit > 0 ? "Every correct configuration breaks a limit."
                                                 : "No correct configuration was found.");
    }
    lines.push_back(formatCounts(summary));
    if (!summary.ending.empty() && summary.run.state != RunState::Stopped)
        lines.push_back(summary.ending);
    if (!summary.winners.empty()) lines.emplace_back(describeChecking(summary.run.checking));
    for (const auto& [result, detail] : summary.failures) {
        lines.push_back(fmt::format("First {}: {}", nameOf(result.status), detail.message));
    }
    return join(lines, "\n");
}

std::string describeOutcome(const SweepSummary& sweep) {
    std::string text = describeOverall(sweep);
    for (const SweepPoint& point : sweep.points) {
        const Run& run = point.search.run;
        text += fmt::format("\n{}: {}", run.label,
                            point.best ? describeWinner(run, *point.best) : "no winner");
    }
    return text;
}

}  // namespace hone
