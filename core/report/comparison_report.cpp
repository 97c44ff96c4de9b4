#include <fmt/core.h>

#include <set>

#include "core/compare/comparison_sheet.h"
#include "core/report/sections.h"
#include "core/trace/timeline/timeline.h"

namespace hone {
namespace {

constexpr std::size_t mostChanges = 500;
constexpr std::size_t mostBars = 40;
constexpr std::size_t mostSearches = 5;

/// A bar for each change, the gravest on top, over the band within which it would not count.
Figure changesFigure(const Comparison& comparison) {
    constexpr std::size_t longestTitle = 60;
    std::vector<const Change*> changes;
    for (const Change& change : comparison.changes) {
        if (std::isfinite(change.rise) && changes.size() < mostBars) changes.push_back(&change);
    }
    if (changes.empty()) return {};
    Figure figure{.x = {"Change of the objective", "%"}};
    Series band{"Noise or threshold", Series::Shape::Area, Tone::Muted};
    Series worse{"Regressed", Series::Shape::Area, Tone::Failed};
    Series others{.shape = Series::Shape::Area};
    Extent extent;
    std::ranges::reverse(changes);
    for (const Change* each : changes) {
        const Change& change = *each;
        const auto lane = static_cast<double>(figure.y.categories.size());
        figure.y.categories.push_back(shortName(change.title(), longestTitle));
        const double rise = 100 * change.rise;
        const double margin = 100 * std::fmax(comparison.options.threshold, change.noise);
        if (std::isfinite(margin))
            band.boxes.push_back({{{-margin, margin}, {lane - 0.45, lane + 0.45}}});
        (change.verdict == Verdict::Regressed ? worse : others)
            .boxes.push_back(
                {{{std::min(0.0, rise), std::max(0.0, rise)}, {lane - 0.25, lane + 0.25}}});
        extent.add(std::array{rise, -margin, margin});
    }
    figure.region = {extent.scale(false), categoryScale(changes.size())};
    figure.series = {band, worse, others};
    return figure;
}

Sheet sideBySide(const Run& before, const Run& after) {
    const HtmlPage::Facts left = factsOfRun(before);
    const HtmlPage::Facts right = factsOfRun(after);
    Sheet sheet{{"", "Base", "New"}};
    for (std::size_t at = 0; at < left.size(); ++at) {
        if (!left[at].second.empty() || !right[at].second.empty())
            sheet.lines.push_back({{left[at].first}, {left[at].second}, {right[at].second}});
    }
    return sheet;
}

void addPairOfSearches(HtmlPage& page, const Subject& before, const Subject& after) {
    Dataset results = openRun(after);
    results.baseline = std::make_shared<const Dataset>(openRun(before));
    page.table(sideBySide(results.baseline->table.run(), results.table.run()));
    std::vector<HtmlPage::Shown> shown;
    for (const Plot& plot : plotsOfRun(results)) {
        if (plot.name == "convergence" || plot.name == "distribution") shown.push_back({plot});
    }
    page.plots(shown);
    addSourceChanges(page, results);
}

}  // namespace

Report reportOnComparison(const ComparedSource& base, const ComparedSource& latest,
                          const CompareOptions& options) {
    Comparison comparison = compareResults(base, latest, options);
    HtmlPage page("Comparison", describeSides(comparison));
    page.section("Verdict");
    page.headline(summariseComparison(comparison), !comparison.passed());
    for (const std::string& note : comparison.notes) page.paragraph(note);

    const std::size_t count = comparison.changes.size();
    comparison.changes.resize(std::min(count, mostChanges));
    page.table(comparisonSheet(comparison));
    if (count > mostChanges) page.remark(fmt::format("And {} milder ones.", count - mostChanges));
    const Plot bars{"changes", "Changes", {}, [&](Plot::Chosen, const Viewport&) {
                        return std::vector{changesFigure(comparison)};
                    }};
    page.plots(std::array{HtmlPage::Shown{bars}});

    std::set<std::pair<std::int64_t, std::int64_t>> shown;
    for (const Change& change : comparison.changes) {
        if (change.ofSuite || !change.before || !change.after || shown.size() == mostSearches)
            continue;
        if (!shown.emplace(change.before->run, change.after->run).second) continue;
        page.section(fmt::format("{}, run {}", change.kernel, change.after->run));
        page.paragraph(describeChange(change));
        addPairOfSearches(page, {base.database, Subject::Kind::Run, change.before->run},
                          {latest.database, Subject::Kind::Run, change.after->run});
    }
    return page.finish();
}

}  // namespace hone
