#include "app/cli/profile_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/cli/common.h"
#include "core/measure/metric.h"
#include "core/profile/breakdown.h"
#include "core/profile/counters.h"

namespace hone::cli {
namespace {

using ReportRows = std::vector<std::vector<std::string>>;

constexpr std::size_t mostReportRows = 10;

/// Imported text must not steer the terminal.
std::string withoutControls(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return (byte < ' ' && byte != '\n') || byte == 0x7F; }, ' ');
    return text;
}

/// Short enough for a table, and cut between characters.
std::string excerpt(std::string_view text) {
    std::size_t length = 72;
    if (text.size() <= length) return std::string(text);
    while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
    return std::string(text.substr(0, length)) + "...";
}

std::string reportNumber(double number) {
    if (std::isnan(number)) return "-";
    return std::abs(number) >= 1000 ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
}

std::string shareText(double part, double whole) {
    return fmt::format("{:.1f}%", 100 * part / whole);
}

/// Nothing where the table has only its header.
std::string reportSection(std::string_view title, const ReportRows& rows, bool hasHeader = true) {
    if (rows.size() <= (hasHeader ? 1 : 0)) return "";
    return fmt::format("\n{}\n{}", title, formatTable(rows));
}

std::string profileTitle(const Profile& profile) {
    std::string title = profile.id != 0 ? fmt::format("profile {}: ", profile.id) : "";
    title += profile.kernel.empty() ? "no kernel" : profile.kernel;
    if (!profile.configuration.empty()) title += " with " + profile.configuration;
    if (!profile.deviceName.empty()) title += " on " + profile.deviceName;
    if (!profile.origin.empty()) title += ", from " + profile.origin;
    return title;
}

std::string metricText(const Metric& metric, double value) {
    if (std::isnan(value)) return "-";
    return metric.unit == "ms" ? formatMilliseconds(value)
                               : reportNumber(value) + " " + metric.unit;
}

std::string metricsSection(const Profile& profile) {
    ReportRows rows;
    for (const Metric& metric : builtinMetrics()) {
        const double value = valueIn(profile.metrics, metric.name);
        if (!std::isnan(value)) rows.push_back({metric.label, metricText(metric, value)});
    }
    return reportSection("Metrics", rows, false);
}

std::string findingsSection(const Profile& profile) {
    std::string text = profile.findings.empty() ? "" : "\nFindings\n";
    for (const Finding& finding : profile.findings) {
        text += fmt::format("  {}\n", finding.statement);
        if (!finding.evidence.empty()) text += fmt::format("    {}\n", finding.evidence);
        if (!finding.line) continue;
        const std::string_view source = sourceText(profile.sources, *finding.line);
        text += fmt::format("    at {}{}{}\n", shortName(*finding.line), source.empty() ? "" : ": ",
                            excerpt(source));
    }
    return text;
}

std::string hotSections(const Profile& profile, double total) {
    const Listing& listing = profile.listing;
    const auto mostly = [&](const CostSum& sum) {
        const std::size_t part = sum.largestPart();
        return fmt::format("{} ({:.0f}%)", listing.parts[part], 100 * sum.parts[part] / sum.total);
    };
    ReportRows lines{{"share", "line", "mostly", profile.sources.empty() ? "" : "source"}};
    for (const LineCost& line : hotLines(listing, mostReportRows)) {
        lines.push_back({shareText(line.total, total), shortName(line.place), mostly(line),
                         excerpt(sourceText(profile.sources, line.place))});
    }
    ReportRows instructions{{"share", "address", "line", "mostly", "instruction"}};
    std::string caveats;
    for (const std::uint32_t at : hotInstructions(listing, mostReportRows)) {
        const Instruction& one = listing.instructions[at];
        const SourcePlace* place = placeOf(one);
        instructions.push_back({shareText(totalOf(one), total), fmt::format("{:#x}", one.address),
                                place != nullptr ? shortName(*place) : "",
                                mostly({totalOf(one), one.costs}), excerpt(one.text)});
        if (!one.caveat.empty()) caveats += fmt::format("  {:#x}: {}\n", one.address, one.caveat);
    }
    return reportSection("Hot lines", lines) + reportSection("Hot instructions", instructions) +
           caveats;
}

std::string totalsSections(const Listing& listing, const CostSum& total) {
    const std::string unit(nameOf(listing.unit));
    std::multimap<double, std::string, std::greater<>> costliestFirst;
    for (std::size_t at = 0; at < listing.parts.size(); ++at)
        costliestFirst.emplace(total.parts[at], listing.parts[at]);
    ReportRows parts{{"share", unit, "spent on"}};
    for (const auto& [cost, name] : costliestFirst) {
        if (cost > 0) parts.push_back({shareText(cost, total.total), reportNumber(cost), name});
    }
    ReportRows classes{{"share", unit, "executions", "class"}};
    for (const ClassCost& sum : costByClass(listing)) {
        if (sum.total <= 0) continue;
        classes.push_back({shareText(sum.total, total.total), reportNumber(sum.total),
                           reportNumber(sum.executions), std::string(nameOf(sum.kind))});
    }
    return reportSection("By reason", parts) + reportSection("By instruction class", classes);
}

std::string relativeChange(double before, double after) {
    return before > 0 && !std::isnan(after) ? fmt::format("{:+.1f}%", 100 * (after / before - 1))
                                            : "";
}

std::string metricChanges(const Profile& before, const Profile& after) {
    ReportRows rows{{"", "before", "after", "change"}};
    for (const Metric& metric : builtinMetrics()) {
        const double old = valueIn(before.metrics, metric.name);
        const double now = valueIn(after.metrics, metric.name);
        if (std::isnan(old) && std::isnan(now)) continue;
        rows.push_back({metric.label, metricText(metric, old), metricText(metric, now),
                        relativeChange(old, now)});
    }
    return reportSection("Metrics", rows);
}

std::string counterChanges(const Profile& before, const Profile& after) {
    constexpr double noise = 0.02;
    std::multimap<double, std::string, std::greater<>> furthestFirst;
    for (const auto& [name, old] : before.counters) {
        const double now = valueIn(after.counters, name);
        const double distance = std::abs(now - old) / std::max(std::abs(now), std::abs(old));
        if (distance > noise) furthestFirst.emplace(distance, name);
    }
    ReportRows rows{{"", "before", "after", "change"}};
    for (const auto& [distance, name] : furthestFirst) {
        if (rows.size() > mostReportRows) break;
        const double old = before.counters.at(name);
        const double now = after.counters.at(name);
        rows.push_back({name, reportNumber(old), reportNumber(now), relativeChange(old, now)});
    }
    return reportSection("Counters that differ most", rows);
}

}  // namespace

std::string formatProfile(const Profile& profile) {
    std::string text =
        profileTitle(profile) + "\n" + metricsSection(profile) + findingsSection(profile);
    const CostSum total = totalCost(profile.listing);
    if (total.total > 0)
        text += hotSections(profile, total.total) + totalsSections(profile.listing, total);
    if (profile.listing.unit == CostUnit::Cycles) {
        const RawCycles raw = rawTotals(profile.listing);
        text += fmt::format(
            "\nUncorrected, over {} waves\n  {} hits; in cycles, latency {}, stall {}, idle {}\n",
            tracedWaves(profile), raw.hits, raw.latency, raw.stall, raw.idle);
    }
    if (!profile.notes.empty()) text += "\nNotes\n";
    for (const std::string& note : profile.notes) text += "  " + note + "\n";
    return withoutControls(text);
}

std::string formatCounters(const Profile& profile) {
    ReportRows rows;
    for (const auto& [name, value] : profile.counters) rows.push_back({name, reportNumber(value)});
    return withoutControls(reportSection("Counters", rows, false));
}

std::string formatProfileComparison(const Profile& before, const Profile& after) {
    std::string text =
        fmt::format("before: {}\nafter:  {}\n", profileTitle(before), profileTitle(after)) +
        metricChanges(before, after) + counterChanges(before, after);
    const ProfileDiff diff = diffProfiles(before, after);
    if (diff.parts.empty()) {
        return withoutControls(text) +
               "\nLines are compared only where both have costs by instruction.\n";
    }
    const auto section = [&](std::string_view title, std::span<const CostChange> changes) {
        ReportRows rows{{"", "before", "after", "change"}};
        for (const CostChange& one : changes.first(std::min(changes.size(), mostReportRows))) {
            const std::string_view source =
                one.placeAfter    ? sourceText(after.sources, *one.placeAfter)
                : one.placeBefore ? sourceText(before.sources, *one.placeBefore)
                                  : "";
            rows.push_back({one.name, reportNumber(one.before), reportNumber(one.after),
                            (one.change() > 0 ? "+" : "") + reportNumber(one.change()),
                            excerpt(source)});
        }
        return reportSection(fmt::format("{}, in {}", title, nameOf(diff.scale)), rows);
    };
    if (diff.scale != DiffScale::Percent) text += section("In all", {&diff.total, 1});
    text += section("By line", diff.lines) + section("By reason", diff.parts) +
            section("By instruction class", diff.classes);
    if (before.listing.unit != after.listing.unit)
        text += "\nOne has samples and the other cycles, so only their shares are compared.\n";
    return withoutControls(text);
}

}  // namespace hone::cli
