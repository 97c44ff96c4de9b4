#include "core/analysis/suite_figures.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/analysis/roofline.h"

namespace hone {
namespace {

struct LinesOfSeries {
    std::string name;
    Tone tone;
    std::vector<const SuiteLine*> lines;
};

/// The series that have lines for which `wanted` holds, in order of appearance.
template <class Predicate>
std::vector<LinesOfSeries> groupLines(const SuiteReport& report, Predicate wanted) {
    static constexpr std::array tones{Tone::Plain, Tone::Best,   Tone::Second,
                                      Tone::Third, Tone::Fourth, Tone::Fifth};
    std::vector<LinesOfSeries> groups;
    for (const SuiteLine& line : report.lines) {
        const std::string name = seriesOf(report.run, line.result);
        auto group = std::ranges::find(groups, name, &LinesOfSeries::name);
        if (group == groups.end())
            group = groups.insert(group, {name, tones.at(groups.size() % tones.size())});
        if (wanted(line)) group->lines.push_back(&line);
    }
    std::erase_if(groups, [](const LinesOfSeries& group) { return group.lines.empty(); });
    return groups;
}

bool hasSeveralSizes(const SuiteReport& report) {
    std::map<std::string, double> sizes;
    return std::ranges::any_of(report.run.results, [&](const SuiteResult& result) {
        return std::islessgreater(
            sizes.try_emplace(result.kernel, result.workload.size).first->second,
            result.workload.size);
    });
}

std::string kernelAtSize(const SuiteResult& result) {
    const double size = result.workload.size;
    return std::isnan(size) ? result.kernel
                            : fmt::format("{} at {}", result.kernel, formatQuantity(size, ""));
}

std::string tooltipOf(const SuiteLine& line, const std::string& series, const std::string& value) {
    return fmt::format("{}\n{}: {}", kernelAtSize(line.result), series, value);
}

Figure figureOfNoRun() {
    return {.emptyText = "Results appear here as they are measured."};
}

/// A dot for each line, which also goes into the figure's sheet.
template <class Place>
Series dotsOf(const LinesOfSeries& group, Figure& figure, Place placeOf) {
    if (figure.sheet.empty())
        figure.sheet = {{"kernel", "series", headingOf(figure.x), headingOf(figure.y)}};
    Series dots{group.name, Series::Shape::Dots, group.tone};
    for (const SuiteLine* line : group.lines) {
        const Mark& mark = dots.marks.emplace_back(placeOf(*line));
        dots.tooltips.push_back(
            tooltipOf(*line, group.name, formatQuantity(mark.y, figure.y.unit)));
        figure.sheet.push_back({line->result.kernel, group.name, mark.x, mark.y});
    }
    return dots;
}

void showAllMarks(Figure& figure) {
    Extent across;
    Extent up;
    for (const Series& series : figure.series) {
        for (const Mark& mark : series.marks) {
            across.add(mark.x);
            up.add(mark.y);
        }
    }
    figure.region = {across.scale(true), up.scale(true)};
}

}  // namespace

std::vector<std::string> namesIn(const SuiteRun& run, std::string SuiteResult::*name) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const SuiteResult& result : run.results) {
        if (seen.insert(result.*name).second) names.push_back(result.*name);
    }
    return names;
}

Figure speedUpFigure(const SuiteReport& report) {
    if (report.lines.empty()) return figureOfNoRun();
    std::vector<LinesOfSeries> groups =
        groupLines(report, [](const SuiteLine& line) { return line.speedUp > 0; });
    std::erase_if(groups, [](const LinesOfSeries& group) {
        return std::ranges::all_of(group.lines,
                                   [](const SuiteLine* line) { return line->speedUp == 1; });
    });
    if (groups.empty())
        return {.emptyText =
                    "No result has another to be compared with. Choose a variant, a device or a "
                    "run above."};

    Figure figure{.y = {.label = "Speed-up over " + nameOf(report.baseline)}};
    figure.sheet = {{"kernel", "size", "series", figure.y.label}};
    const bool withSizes = hasSeveralSizes(report);
    const auto categoryOf = [&](const SuiteLine& line) {
        return withSizes ? kernelAtSize(line.result) : line.result.kernel;
    };
    std::vector<std::string>& names = figure.x.categories;
    std::map<std::string, double> places;
    for (const SuiteLine& line : report.lines) {
        const auto [place, isNew] = places.try_emplace(categoryOf(line), names.size());
        if (isNew) names.push_back(place->first);
    }
    const auto means = meanSpeedUps(report.run, report.lines);
    const double width = 0.8 / static_cast<double>(groups.size());
    double offset = -0.4;
    Scale up{1, 1, true};
    for (const LinesOfSeries& group : groups) {
        const double mean =
            std::ranges::find(means, group.name, &std::pair<std::string, double>::first)->second;
        Series bars{fmt::format("{}, mean {:.2f}", group.name, mean), Series::Shape::Area,
                    group.tone};
        for (const SuiteLine* line : group.lines) {
            const double left = places[categoryOf(*line)] + offset;
            const Scale height{std::min(1.0, line->speedUp), std::max(1.0, line->speedUp)};
            bars.boxes.push_back(
                {{{left, left + width}, height},
                 tooltipOf(*line, group.name, fmt::format("{:.2f} times as fast", line->speedUp))});
            figure.sheet.push_back(
                {line->result.kernel, line->result.workload.size, group.name, line->speedUp});
            up = {std::min(up.low, height.low), std::max(up.high, height.high), true};
        }
        figure.series.push_back(std::move(bars));
        offset += width;
    }
    figure.region = {categoryScale(names.size()), {up.low / 1.1, up.high * 1.1, true}};
    figure.series.push_back(
        {.tone = Tone::Muted, .segments = {{{figure.region.x.low, 1}, {figure.region.x.high, 1}}}});
    return figure;
}

Figure suiteRooflineFigure(const SuiteReport& report, const std::string& device) {
    if (report.lines.empty()) return figureOfNoRun();
    Figure figure{axisOf(intensityColumn()),
                  axisOf(metricColumn(ResultTable().run(), metric::Throughput))};
    std::vector<double> intensities;
    for (const LinesOfSeries& group : groupLines(report, [&](const SuiteLine& line) {
             return line.result.device == device && line.gflopPerSecond > 0 && line.gbPerSecond > 0;
         })) {
        figure.series.push_back(dotsOf(group, figure, [&](const SuiteLine& line) {
            return Mark{intensities.emplace_back(line.gflopPerSecond / line.gbPerSecond),
                        line.gflopPerSecond};
        }));
    }
    if (figure.series.empty())
        return {.emptyText =
                    "No correct result on this device has both 'bytes' and 'flops' above 0."};
    if (const auto found = std::ranges::find(report.run.devices, device, &SuiteDevice::id);
        found != report.run.devices.end()) {
        const std::vector<Series> roofs = roofsOf(found->ceilings, intensities);
        figure.series.insert(figure.series.begin(), roofs.begin(), roofs.end());
    }
    showAllMarks(figure);
    return figure;
}

Figure scalingFigure(const SuiteReport& report, const std::string& kernel, ScalingMeasure measure) {
    if (report.lines.empty()) return figureOfNoRun();
    if (!hasSeveralSizes(report))
        return {.emptyText = "Run with several sizes or size factors to see how a kernel scales."};
    static constexpr std::array metrics{metric::Time, metric::Bandwidth, metric::Throughput};
    const auto which = static_cast<std::size_t>(measure);
    const auto valueOf = [which](const SuiteLine& line) {
        return std::array{line.time.value, line.gbPerSecond, line.gflopPerSecond}.at(which);
    };
    Figure figure{{.label = "Size", .whole = true},
                  axisOf(metricColumn(ResultTable().run(), metrics.at(which)))};
    for (LinesOfSeries& group : groupLines(report, [&](const SuiteLine& line) {
             return line.result.kernel == kernel && line.result.workload.size > 0 &&
                    valueOf(line) > 0;
         })) {
        std::ranges::stable_sort(group.lines, {},
                                 [](const SuiteLine* line) { return line->result.workload.size; });
        Series dots = dotsOf(group, figure, [&](const SuiteLine& line) {
            return Mark{line.result.workload.size, valueOf(line)};
        });
        figure.series.push_back(
            {.shape = Series::Shape::Line, .tone = dots.tone, .marks = dots.marks});
        figure.series.push_back(std::move(dots));
    }
    if (figure.series.empty())
        return {.emptyText = fmt::format("{} has no correct result with a size and '{}'.", kernel,
                                         figure.y.label)};
    showAllMarks(figure);
    return figure;
}

}  // namespace hone
