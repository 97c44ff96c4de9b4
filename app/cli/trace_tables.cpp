#include "app/cli/trace_tables.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"

namespace hone::cli {
namespace {

using TextRow = std::vector<std::string>;

std::string timeCell(std::int64_t nanoseconds) {
    return formatNanoseconds(static_cast<double>(nanoseconds));
}

/// A trace's text must not steer the terminal.
std::string nameCell(std::string_view name) {
    std::string cell = shortName(name, 80);
    std::ranges::replace_if(
        cell, [](unsigned char letter) { return letter < ' '; }, ' ');
    return cell;
}

/// A table for each kind. Spans have one only where there is nothing else.
template <class Line, class Cells>
std::string tablesByKind(std::span<const Line> lines, std::size_t top, const TextRow& headings,
                         const Cells& cellsOf) {
    std::string text;
    for (const LaneKind kind : {LaneKind::Kernel, LaneKind::Copy, LaneKind::Span}) {
        const std::span<const Line> own(std::ranges::lower_bound(lines, kind, {}, &Line::kind),
                                        std::ranges::upper_bound(lines, kind, {}, &Line::kind));
        if (own.empty() || (kind == LaneKind::Span && !text.empty())) continue;
        std::vector<TextRow> rows{headings};
        rows.back().emplace_back(nameOf(kind));
        for (const Line& line : own.first(std::min(top, own.size()))) {
            rows.push_back(cellsOf(line));
            rows.back().push_back(nameCell(line.name));
        }
        text += "\n" + formatTable(rows);
        if (own.size() > top)
            text += fmt::format("  and {} more (--top, --csv)\n", own.size() - top);
    }
    return text;
}

Json workJson(const WorkTotal& total) {
    return {{"count", total.count}, {"total_ns", total.nanoseconds}};
}

}  // namespace

std::string formatTimeline(const TimelineSummary& summary) {
    return fmt::format("{} ({}): {} events over {}\n{}\n", summary.origin, summary.format,
                       summary.events, timeCell(summary.length), describeTotals(summary));
}

std::string formatBreakdown(std::span<const BreakdownLine> lines, std::size_t top) {
    return tablesByKind(lines, top, {"share", "total", "count", "mean", "min", "max"},
                        [](const BreakdownLine& line) -> TextRow {
                            return {fmt::format("{:.1f}%", 100 * line.share),
                                    timeCell(line.total),
                                    std::to_string(line.count),
                                    formatNanoseconds(line.mean()),
                                    timeCell(line.least),
                                    timeCell(line.most)};
                        });
}

std::string formatBreakdownChanges(std::span<const BreakdownChange> changes, std::size_t top) {
    const auto mean = [](const WorkTotal& total) {
        return static_cast<double>(total.nanoseconds) / static_cast<double>(total.count);
    };
    return tablesByKind(
        changes, top, {"change", "total", "against", "count", "against", "mean"},
        [&](const BreakdownChange& line) -> TextRow {
            const std::int64_t change = line.nanoseconds();
            std::string ofMean = line.own.count == 0 ? "gone" : line.other.count == 0 ? "new" : "";
            if (ofMean.empty() && line.other.nanoseconds > 0)
                ofMean = fmt::format("{:+.1f}%", 100 * (mean(line.own) / mean(line.other) - 1));
            return {(change < 0 ? "-" : "+") + timeCell(std::abs(change)),
                    timeCell(line.own.nanoseconds),
                    timeCell(line.other.nanoseconds),
                    std::to_string(line.own.count),
                    std::to_string(line.other.count),
                    ofMean};
        });
}

std::string formatTraceList(std::span<const Run> runs, std::span<const TimelineSummary> timelines,
                            std::span<const Profile> threadTraces) {
    std::vector<TextRow> rows;
    for (const Run& run : runs) {
        rows.push_back({fmt::format("--run {}", run.id), run.started,
                        formatDuration(Seconds(run.seconds)),
                        fmt::format("{} on {}", run.kernel, run.device)});
    }
    for (const TimelineSummary& each : timelines) {
        rows.push_back({fmt::format("--show {}", each.id), each.started, timeCell(each.length),
                        fmt::format("{}: {} kernels", each.origin, each.kernels.count)});
    }
    for (const Profile& each : threadTraces)
        rows.push_back({fmt::format("--profile {}", each.id), each.started, "",
                        fmt::format("{}: {}", each.origin, nameCell(each.kernel))});
    return rows.empty() ? "It holds no runs and no traces.\n" : formatTable(rows);
}

Json timelineJson(const TimelineSummary& summary) {
    Json json{{"origin", summary.origin},
              {"format", summary.format},
              {"events", summary.events},
              {"length_ns", summary.length},
              {"kernels", workJson(summary.kernels)},
              {"copies", workJson(summary.copies)},
              {"busy_ns", summary.busy},
              {"idle_ns", summary.idle},
              {"gpus", summary.gpus},
              {"notes", summary.notes}};
    if (summary.id != 0) json["id"] = summary.id;
    return json;
}

Json breakdownJson(std::span<const BreakdownLine> lines) {
    Json json = Json::array();
    for (const BreakdownLine& line : lines) {
        json.push_back({{"kind", nameOf(line.kind)},
                        {"name", line.name},
                        {"count", line.count},
                        {"total_ns", line.total},
                        {"mean_ns", line.mean()},
                        {"min_ns", line.least},
                        {"max_ns", line.most},
                        {"share", line.share},
                        {"bytes", line.bytes}});
    }
    return json;
}

Json breakdownChangesJson(std::span<const BreakdownChange> changes) {
    Json json = Json::array();
    for (const BreakdownChange& line : changes) {
        json.push_back({{"kind", nameOf(line.kind)},
                        {"name", line.name},
                        {"count", line.own.count},
                        {"total_ns", line.own.nanoseconds},
                        {"against", workJson(line.other)},
                        {"change_ns", line.nanoseconds()}});
    }
    return json;
}

}  // namespace hone::cli
