#include "app/cli/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/cli/common.h"

namespace hone::cli {
namespace {

std::string formatEstimate(const Estimate& time) {
    const std::string text = formatMilliseconds(time.value);
    return std::isnan(time.error)
               ? text
               : fmt::format("{} ± {:.1f}%", text, 100 * time.error / time.value);
}

std::string formatMetric(const Metric& metric, double value) {
    const std::string number = std::abs(value) >= 1000 && std::abs(value) < 1e9
                                   ? fmt::format("{:.0f}", value)
                                   : fmt::format("{:.4g}", value);
    return number + (metric.unit.empty() ? "" : " " + metric.unit);
}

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

std::string formatFinalists(const Summary& summary) {
    constexpr std::size_t mostShown = 5;
    const Run& run = summary.run;
    std::vector<std::vector<std::string>> rows{{"cold cache", "warm cache", "", ""}};
    for (const Finalist& finalist : summary.finalists) {
        if (rows.size() > mostShown && !finalist.isDefault) continue;
        std::vector<std::string> marks;
        if (finalist.winner) marks.emplace_back("best");
        if (finalist.tied) marks.emplace_back("tied");
        if (finalist.isDefault) marks.emplace_back("default");
        rows.push_back({formatEstimate(finalist.cold), formatEstimate(finalist.warm),
                        join(marks, ", "),
                        describe(run.parameters, finalist.result.configuration)});
    }
    return "\nFinal round\n" + formatTable(rows);
}

std::string formatWinners(const Summary& summary) {
    const Run& run = summary.run;
    if (summary.winners.size() > 1) {
        std::vector<std::vector<std::string>> rows;
        for (const Result& winner : summary.winners)
            rows.push_back(
                {describe(run.parameters, winner.configuration), formatMeasured(run, winner)});
        return "\nBest of each problem\n" + formatTable(rows);
    }
    const Result& best = summary.winners.front();
    std::string text =
        fmt::format("\nBest{}: {}\n  {}\n", summary.finalists.empty() ? " so far" : "",
                    describe(run.parameters, best.configuration), formatMeasured(run, best));
    if (const std::string resources = formatResources(best); !resources.empty())
        text += "  " + resources + "\n";
    const auto fallback = std::ranges::find(summary.finalists, true, &Finalist::isDefault);
    if (fallback != summary.finalists.end() && !fallback->winner && !fallback->tied) {
        text += fmt::format("  {:.2f} times as fast as the default configuration\n",
                            fallback->result.metrics[metric::Time] / best.metrics[metric::Time]);
    }
    return summary.finalists.size() > 1 ? text + formatFinalists(summary) : text;
}

std::string formatFront(const Summary& summary) {
    const Run& run = summary.run;
    std::vector<std::size_t> objectives = run.otherObjectives;
    objectives.insert(objectives.begin(), run.objective);
    std::vector<std::vector<std::string>> rows(1);
    for (const std::size_t at : objectives) rows[0].push_back(run.metrics[at].name);
    for (const Result& result : summary.front) {
        std::vector<std::string>& row = rows.emplace_back();
        for (const std::size_t at : objectives)
            row.push_back(formatMetric(run.metrics[at], result.metrics[at]));
        row.push_back(describe(run.parameters, result.configuration));
    }
    return "\nPareto front\n" + formatTable(rows);
}

std::string formatFailures(const Summary& summary) {
    constexpr std::size_t mostLines = 20;
    std::string text;
    for (const auto& [result, detail] : summary.failures) {
        text += fmt::format("\nFirst {}: {}\n", nameOf(result.status),
                            describe(summary.run.parameters, result.configuration));
        // With nothing else to show, the log is what the user needs next.
        const bool withLog = summary.winners.empty() && !detail.log.empty();
        if (!withLog || detail.log.find(detail.message) == std::string::npos)
            text += "  " + detail.message + "\n";
        const std::vector<std::string_view> lines = split(detail.log, '\n');
        for (std::size_t at = 0; withLog && at < std::min(lines.size(), mostLines); ++at)
            text += fmt::format("  {}\n", lines[at]);
    }
    return text;
}

}  // namespace

std::string formatMeasured(const Run& run, const Result& result) {
    std::vector<std::string> parts{
        formatEstimate({result.metrics[metric::Time], result.metrics[metric::TimeError]})};
    for (std::size_t at = 0; at < run.metrics.size(); ++at) {
        const bool isRate = at == metric::Bandwidth || at == metric::Throughput;
        if (std::isnan(result.metrics[at]) || (!isRate && at < metric::BuiltinCount)) continue;
        parts.push_back((isRate ? "" : run.metrics[at].name + " ") +
                        formatMetric(run.metrics[at], result.metrics[at]));
    }
    if (result.impossible) parts.emplace_back("IMPOSSIBLE for its declared bytes");
    if (result.throttled) parts.emplace_back("throttled");
    return join(parts, ", ");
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

std::string formatSweep(const SweepSummary& sweep) {
    std::vector<std::vector<std::string>> rows{{"", "its own best", "best overall", ""}};
    for (const SweepPoint& point : sweep.points) {
        const Run& run = point.search.run;
        const auto cell = [&](const std::optional<Result>& result) {
            return result ? formatMetric(run.metrics[run.objective], result->metrics[run.objective])
                          : "-";
        };
        rows.push_back({run.label, cell(point.best), cell(point.overall),
                        point.best ? describe(run.parameters, point.best->configuration) : ""});
    }
    const std::string table = "\nSweep\n" + formatTable(rows);
    if (!sweep.overall)
        return table + "No configuration that was tried at every size is correct at all of them.\n";
    return table +
           fmt::format("Best overall: {}\n  {:.1f}% behind each size's best, as a geometric mean\n",
                       describe(sweep.points.front().search.run.parameters, *sweep.overall),
                       100 * (sweep.slowdown - 1));
}

std::string formatSummary(const Summary& summary, const std::filesystem::path& database) {
    const Run& run = summary.run;
    std::string text =
        fmt::format("{} on {} ({}){}\n{}\n", run.kernel, run.device, run.deviceName,
                    run.label.empty() ? "" : ", " + run.label, formatCounts(summary));
    if (!summary.ending.empty()) text += summary.ending + "\n";
    if (summary.overLimit > 0)
        text += fmt::format("{} of the correct ones break a limit.\n", summary.overLimit);
    text += !summary.winners.empty() ? formatWinners(summary)
            : summary.counts[0] > 0  ? "\nNo configuration can win.\n"
                                     : "\nNo configuration is correct.\n";
    if (!summary.front.empty()) text += formatFront(summary);
    text += formatFailures(summary) + "\n";
    if (!summary.winners.empty()) text += fmt::format("{}\n", describeChecking(run.checking));
    return text + fmt::format("Results are in {}, as run {}.\n", database.string(), run.id);
}

}  // namespace hone::cli
