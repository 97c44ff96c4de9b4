#include "app/cli/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/cli/common.h"
#include "core/analysis/column.h"

namespace hone::cli {
namespace {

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
    text += formatSteps(summary.steps);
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
            row.push_back(formatQuantity(result.metrics[at], run.metrics[at].unit));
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

std::string formatEstimate(const Estimate& time) {
    if (std::isnan(time.value)) return "-";
    const std::string text = formatMilliseconds(time.value);
    return std::isnan(time.error)
               ? text
               : fmt::format("{} ± {:.1f}%", text, 100 * time.error / time.value);
}

std::string formatMeasured(const Run& run, const Result& result) {
    std::vector<std::string> parts{
        formatEstimate({result.metrics[metric::Time], result.metrics[metric::TimeError]})};
    for (std::size_t at = 0; at < run.metrics.size(); ++at) {
        const bool isRate = at == metric::Bandwidth || at == metric::Throughput;
        if (std::isnan(result.metrics[at]) || (!isRate && at < metric::AbsoluteError)) continue;
        if (at == metric::EnergyError) {
            parts.back() += fmt::format(" ± {:.1f}%",
                                        100 * result.metrics[at] / result.metrics[metric::Energy]);
            continue;
        }
        const bool speaksForItself = isRate || at == metric::Energy || at == metric::Power;
        parts.push_back((speaksForItself ? "" : run.metrics[at].name + " ") +
                        formatQuantity(result.metrics[at], run.metrics[at].unit));
    }
    if (result.impossible) parts.emplace_back("IMPOSSIBLE for its declared bytes");
    if (result.throttled) parts.emplace_back("throttled");
    return join(parts, ", ");
}

std::string formatSteps(std::span<const StepTime> steps) {
    if (steps.empty()) return "";
    std::vector<std::vector<std::string>> rows;
    for (const StepTime& step : steps)
        rows.push_back({step.entry, fmt::format("{} ×", step.launches),
                        formatMilliseconds(step.milliseconds)});
    return "\nSteps, each timed by itself\n" + formatTable(rows);
}

std::string formatSweep(const SweepSummary& sweep) {
    std::vector<std::vector<std::string>> rows{{"", "its own best", "best overall", ""}};
    for (const SweepPoint& point : sweep.points) {
        const Run& run = point.search.run;
        const auto cell = [&](const std::optional<Result>& result) {
            return result ? formatQuantity(result->metrics[run.objective],
                                           run.metrics[run.objective].unit)
                          : "-";
        };
        rows.push_back({run.label, cell(point.best), cell(point.overall),
                        point.best ? describe(run.parameters, point.best->configuration) : ""});
    }
    return "\nSweep\n" + formatTable(rows) + describeOverall(sweep) + "\n";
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
                                     : "\nNo correct configuration was found.\n";
    if (!summary.front.empty()) text += formatFront(summary);
    text += formatFailures(summary) + "\n";
    if (!summary.winners.empty()) text += fmt::format("{}\n", describeChecking(run.checking));
    return text + fmt::format("Results are in {}, as run {}.\n", database.string(), run.id);
}

}  // namespace hone::cli
