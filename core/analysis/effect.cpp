#include "core/analysis/effect.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/levels.h"
#include "core/analysis/ordering.h"

namespace hone {
namespace {

/// The results at one level.
struct Group {
    std::vector<double> values;
    std::optional<Row> best;
    std::optional<Row> bestSelected;
};

/// Interpolates between neighbours. Reorders the values.
double quantileOf(std::vector<double>& values, double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(values.begin(), below, values.end());
    if (below + 1 == values.end()) return *below;
    return std::lerp(*below, *std::min_element(below + 1, values.end()), place - std::floor(place));
}

Series bestOfBaseline(const Dataset& baseline, const Levels& levels) {
    std::vector<std::optional<Row>> best(levels.size());
    const std::vector<std::uint32_t> levelOf = levels.ofEachRow(baseline.table);
    for (Row row = 0; row < levelOf.size(); ++row) {
        if (levelOf[row] != Levels::none && baseline.counts(row))
            keepBetter(baseline.table, best[levelOf[row]], row);
    }
    Series series = baselineSeries(Series::Shape::Dots);
    for (std::size_t level = 0; level < best.size(); ++level) {
        if (!best[level]) continue;
        series.marks.push_back(
            {static_cast<double>(level), baseline.table.objective(*best[level])});
    }
    return series;
}

}  // namespace

Figure effectFigure(const Dataset& data, std::size_t parameter) {
    if (leaders(data, 1).empty()) return figureOfNothing(data);
    const ResultTable& table = data.table;
    const Levels levels(table.run(), parameter);
    const std::vector<double> objectives = objectivesOf(data);
    std::vector<Group> groups(levels.size());
    for (Row row = 0; row < table.size(); ++row) {
        if (std::isnan(objectives[row])) continue;
        Group& group = groups[levels.of(table, row)];
        group.values.push_back(objectives[row]);
        keepBetter(table, group.best, row);
        if (data.selection.contains(row)) keepBetter(table, group.bestSelected, row);
    }

    const Series earlier = data.baseline ? bestOfBaseline(*data.baseline, levels) : Series();
    // A few very poor results would flatten the boxes, so whiskers may leave the plot.
    Extent extent;
    for (const Mark& mark : earlier.marks) extent.add(mark.y);

    Figure figure{levels.axis(), axisOf(objectiveColumn(table.run()))};
    figure.sheet = {{figure.x.label, "results", "lowest " + headingOf(figure.y), "lower quartile",
                     "median", "upper quartile", "highest"}};
    Series spread{"Middle half", Series::Shape::Area};
    Series medians{.tone = Tone::Selected};
    Series best{.name = "Best", .tone = Tone::Best};
    Series selected{.name = "Best selected", .tone = Tone::Selected};
    for (std::size_t level = 0; level < groups.size(); ++level) {
        Group& group = groups[level];
        if (!group.best) continue;
        const auto x = static_cast<double>(level);
        const Scale width{x - 0.3, x + 0.3};
        const auto [lowest, highest] = std::ranges::minmax(group.values);
        const Scale middle{quantileOf(group.values, 0.25), quantileOf(group.values, 0.75)};
        const double median = quantileOf(group.values, 0.5);
        extent.add(std::array{objectives[*group.best], middle.low, middle.high});
        if (group.bestSelected) extent.add(objectives[*group.bestSelected]);
        spread.segments.push_back({{x, lowest}, {x, highest}});
        spread.boxes.push_back(
            {{width, middle},
             fmt::format(
                 "{}\nResults: {}\nMedian: {}\nBest: {}\nRange: {} to {}", levels.describe(level),
                 group.values.size(), formatQuantity(median, figure.y.unit),
                 formatQuantity(objectives[*group.best], figure.y.unit),
                 formatQuantity(lowest, figure.y.unit), formatQuantity(highest, figure.y.unit))});
        medians.segments.push_back({{width.low, median}, {width.high, median}});
        best.marks.push_back({x, objectives[*group.best], group.best});
        if (const auto row = group.bestSelected)
            selected.marks.push_back({x, objectives[*row], row});
        figure.sheet.push_back({levels.label(level), group.values.size(), lowest, middle.low,
                                median, middle.high, highest});
    }
    figure.region = {categoryScale(levels.size()), extent.scale(true)};
    figure.series = {std::move(spread), std::move(medians), std::move(best)};
    if (!earlier.marks.empty()) figure.series.push_back(earlier);
    if (!selected.marks.empty()) figure.series.push_back(std::move(selected));
    figure.table = table;
    figure.brush = [data, levels](const Region& region) {
        const std::vector<double> values = objectivesOf(data);
        return rowsWhere(data.table, [&](Row row) {
            return region.contains(levels.of(data.table, row), values[row]);
        });
    };
    return figure;
}

}  // namespace hone
