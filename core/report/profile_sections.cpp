#include <fmt/core.h>

#include "core/analysis/profile_sheets.h"
#include "core/profile/counters.h"
#include "core/profile/diagnosis.h"
#include "core/profile/profile_store.h"
#include "core/report/sections.h"

namespace hone {
namespace {

constexpr std::size_t mostProfiles = 5;
constexpr std::size_t mostHotLines = 10;

void addFindings(HtmlPage& page, std::span<const Finding> findings) {
    for (const Finding& finding : findings) {
        page.paragraph(finding.statement + (finding.line ? " " + shortName(*finding.line) : ""));
        page.remark(finding.evidence);
    }
}

Sheet topOf(const CostSheet& costs) {
    Sheet sheet;
    sheet.lines.resize(std::min(costs.lines, mostHotLines));
    for (const CostSheet::Column& column : costs.columns) {
        sheet.headings.push_back(column.heading);
        const bool isFigure =
            column.look == CostSheet::Look::Number || column.look == CostSheet::Look::Bar;
        for (std::size_t line = 0; line < sheet.lines.size(); ++line) {
            Sheet::Cell cell =
                isFigure ? figureCell(column.text(line)) : Sheet::Cell{column.text(line)};
            if (isFigure || column.look == CostSheet::Look::Caveat)
                cell.tooltip = costs.tooltip(line);
            sheet.lines[line].push_back(std::move(cell));
        }
    }
    return sheet;
}

HtmlPage::Facts figuresOfProfile(const Profile& profile) {
    HtmlPage::Facts figures;
    for (const Metric& each : builtinMetrics())
        figures.emplace_back(each.label,
                             formatQuantity(valueIn(profile.metrics, each.name), each.unit));
    for (const auto& [name, value] : profile.counters)
        figures.emplace_back(name, formatQuantity(value, counterMetric(name).unit));
    return figures;
}

}  // namespace

void addProfile(HtmlPage& page, const SharedStudy& study) {
    const Profile& profile = study->profile();
    const Metric& time = builtinMetrics()[metric::Time];
    page.facts({{"Configuration", profile.configuration},
                {"Imported from", profile.origin},
                {"Device", profile.deviceName},
                {time.label, formatQuantity(valueIn(profile.metrics, time.name), time.unit)}});
    addFindings(page, profile.findings);
    for (const std::string& note : profile.notes) page.remark(note);
    if (const Profile* baseline = study->baseline()) {
        page.heading(fmt::format("Against profile {}", baseline->id));
        addFindings(page, differences(profile, *baseline));
    }
    page.table(topOf(hotLinesSheet(study)));
    std::vector<HtmlPage::Shown> shown;
    for (const Plot& plot : plotsOfProfile(study)) shown.push_back({plot});
    page.plots(shown);
    if (const Sheet hottest = topOf(hotInstructionsSheet(study)); !hottest.lines.empty())
        page.folded("Hot instructions", [&] { page.table(hottest); });
    if (!profile.metrics.empty() || !profile.counters.empty())
        page.folded("Figures and counters", [&] { page.facts(figuresOfProfile(profile)); });
}

void addProfilesOfRun(HtmlPage& page, const Dataset& results) {
    std::vector<Profile> own = listProfiles(results.database);
    std::erase_if(own, [&](const Profile& profile) { return !results.table.find(profile.result); });
    if (own.empty()) return;
    page.section("Profiles");
    for (std::size_t shown = 0; shown < mostProfiles && !own.empty(); ++shown, own.pop_back()) {
        const Profile& newest = own.back();
        page.heading(fmt::format("Profile {}, of result #{}", newest.id,
                                 results.table.find(newest.result).value_or(0) + 1));
        addProfile(page, openProfile({results.database, Subject::Kind::Profile, newest.id}));
    }
    if (!own.empty()) page.remark(fmt::format("And {} older ones.", own.size()));
}

}  // namespace hone
