#include "core/analysis/profile_figures.h"

#include <fmt/core.h>

#include <numeric>

#include "core/analysis/profile_sheets.h"
#include "core/profile/stalls.h"

namespace hone {
namespace {

struct TotalBar {
    std::string name;
    /// One for each of the listing's parts.
    std::vector<double> parts;
    std::string remark;
    /// On the figure's scale.
    double baseline = 0;

    [[nodiscard]] double total() const { return std::accumulate(parts.begin(), parts.end(), 0.0); }
};

Axis totalsAxis(const ProfileStudy& study) {
    if (study.comparesCosts() && study.diff().scale == DiffScale::Milliseconds)
        return {"Part of the kernel's time", "ms"};
    if (study.comparesCosts() && study.diff().scale == DiffScale::CyclesPerWave)
        return {"Cycles per wave"};
    return {fmt::format("Share of the {}", nameOf(study.profile().listing.unit)), "%"};
}

Figure totalsFigure(const ProfileStudy& study, std::vector<TotalBar> bars,
                    std::span<const CostChange> changes) {
    if (const std::string why = whyNoCosts(&study); !why.empty()) return {.emptyText = why};
    for (const CostChange& change : changes) {
        auto bar = std::ranges::find(bars, change.name, &TotalBar::name);
        if (bar == bars.end()) bar = bars.insert(bar, {change.name});
        bar->baseline = change.before;
    }
    std::erase_if(bars, [](const TotalBar& bar) { return bar.total() <= 0 && bar.baseline <= 0; });
    std::ranges::stable_sort(bars, {}, &TotalBar::total);

    const bool compares = study.comparesCosts();
    const double factor = compares ? study.diffFactor() : 100 / study.total().total;
    Figure figure{.x = totalsAxis(study)};
    figure.sheet = {{"name", nameOf(study.profile().listing.unit), headingOf(figure.x)}};
    if (compares) figure.sheet.front().emplace_back("baseline");
    for (const CostBand& band : study.bands())
        figure.series.push_back({.shape = Series::Shape::Area, .tone = band.tone});
    Series baseline{compares ? "Baseline" : "", Series::Shape::Area, Tone::Selected};
    double longest = 0;
    for (const TotalBar& bar : bars) {
        const auto lane = static_cast<double>(figure.y.categories.size());
        figure.y.categories.push_back(bar.name);
        const std::string tooltip =
            fmt::format("{}{}\n{}", bar.name, bar.remark, study.describeCosts(bar.parts, "\n"));
        double end = 0;
        for (std::size_t band = 0; band < study.bands().size() && !bar.parts.empty(); ++band) {
            const double start = end;
            for (const std::size_t part : study.bands()[band].parts)
                end += factor * bar.parts[part];
            if (end > start)
                figure.series[band].boxes.push_back(
                    {{{start, end}, {lane - 0.3, lane + 0.4}}, tooltip});
        }
        figure.sheet.insert(figure.sheet.begin() + 1, {bar.name, bar.total(), end});
        const double reach = std::max(end, bar.baseline);
        longest = std::max(longest, reach);
        const DiffScale scale = study.diff().scale;
        baseline.labels.push_back(
            {{reach, lane},
             compares ? formatOnScale(end - bar.baseline, scale, true) : formatShare(end / 100)});
        if (!compares) continue;
        figure.sheet[1].emplace_back(bar.baseline);
        baseline.boxes.push_back({{{0, bar.baseline}, {lane - 0.45, lane - 0.33}},
                                  "Baseline: " + formatOnScale(bar.baseline, scale)});
    }
    figure.series.push_back(std::move(baseline));
    figure.region = {{0, 1.3 * longest}, categoryScale(bars.size())};
    return figure;
}

}  // namespace

Figure reasonsFigure(const ProfileStudy& study) {
    const std::vector<std::string>& names = study.profile().listing.parts;
    std::vector<TotalBar> bars;
    for (std::size_t part = 0; part < names.size(); ++part) {
        TotalBar& bar = bars.emplace_back(TotalBar{names[part], std::vector<double>(names.size())});
        bar.parts[part] = study.total().parts[part];
        const std::string_view meaning = meaningOfStall(names[part]);
        if (study.profile().listing.unit == CostUnit::Samples && !meaning.empty())
            bar.remark = fmt::format(": warps {}", meaning);
    }
    return totalsFigure(study, std::move(bars), study.diff().parts);
}

Figure classesFigure(const ProfileStudy& study) {
    std::vector<TotalBar> bars;
    for (const ClassCost& sum : study.classes()) {
        bars.push_back({std::string(nameOf(sum.kind)), sum.parts,
                        fmt::format(": {} instructions", sum.instructions.size())});
        if (sum.executions > 0)
            bars.back().remark += fmt::format(", run {:.0f} times", sum.executions);
    }
    return totalsFigure(study, std::move(bars), study.diff().classes);
}

}  // namespace hone
