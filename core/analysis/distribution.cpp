#include "core/analysis/distribution.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/ordering.h"

namespace hone {
namespace {

double numbersAmong(std::span<const double> values) {
    return std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
}

/// The baseline's histogram, as it would be if it had `total` results.
Series outlineOf(std::span<const double> values, const Scale& scale, int bars, double total) {
    Series outline = baselineSeries(Series::Shape::Steps);
    const double count = numbersAmong(values);
    if (count == 0) return outline;
    if (count != total) outline.name += ", scaled";
    for (int edge = 0; edge <= bars; ++edge)
        outline.marks.push_back({scale.valueAt(1.0 * edge / bars)});
    for (const double value : values) {
        if (scale.contains(value)) outline.marks[scale.partOf(value, bars)].y += total / count;
    }
    return outline;
}

}  // namespace

Figure distributionFigure(const Dataset& data, const Viewport& viewport) {
    const std::vector<Row> best = leaders(data, 1);
    if (best.empty()) return figureOfNothing(data);
    const Axis axis = axisOf(objectiveColumn(data.table.run()));
    const std::vector<double> values = objectivesOf(data);
    const std::vector<double> earlier =
        data.baseline ? objectivesOf(*data.baseline) : std::vector<double>();
    Extent extent(values);
    extent.add(earlier);
    const Scale scale = viewport.zoom ? viewport.zoom->x : extent.scale(true);

    const auto inView = std::ranges::count_if(values, [&](double x) { return scale.contains(x); });
    const int bars = std::clamp(static_cast<int>(2 * std::sqrt(inView)), 8, 80);
    std::vector<std::size_t> all(bars);
    std::vector<std::size_t> selected(bars);
    for (Row row = 0; row < values.size(); ++row) {
        if (!scale.contains(values[row])) continue;
        const int bar = scale.partOf(values[row], bars);
        ++all[bar];
        if (data.selection.contains(row)) ++selected[bar];
    }

    const Series outline = outlineOf(earlier, scale, bars, numbersAmong(values));
    double top = std::max(1.0, static_cast<double>(std::ranges::max(all)));
    for (const Mark& mark : outline.marks) top = std::max(top, mark.y);
    top *= 1.08;
    Figure figure{axis, {.label = "Results", .whole = true}, {scale, {0, top}}};
    figure.sheet = {{"from " + headingOf(axis), "to " + headingOf(axis), "results", "selected"}};
    Series allBars{"Results", Series::Shape::Area};
    Series selectedBars{"Selected", Series::Shape::Area, Tone::Selected};
    for (int bar = 0; bar < bars; ++bar) {
        const Scale span{scale.valueAt(1.0 * bar / bars), scale.valueAt((bar + 1.0) / bars)};
        figure.sheet.push_back({span.low, span.high, all[bar], selected[bar]});
        const auto add = [&](Series& series, std::size_t count) {
            if (count == 0) return;
            series.boxes.push_back(
                {{span, {0, static_cast<double>(count)}},
                 fmt::format("{} to {}\n{}: {}", formatQuantity(span.low, axis.unit),
                             formatQuantity(span.high, axis.unit), series.name, count)});
        };
        add(allBars, all[bar]);
        add(selectedBars, selected[bar]);
    }

    const double record = values[best.front()];
    figure.series = {std::move(allBars),
                     {.name = "Best",
                      .shape = Series::Shape::Line,
                      .tone = Tone::Best,
                      .marks = {{record, 0, best.front()}, {record, top, best.front()}}}};
    if (!outline.marks.empty()) figure.series.push_back(outline);
    if (!selectedBars.boxes.empty()) figure.series.push_back(std::move(selectedBars));
    figure.table = data.table;
    figure.brush = [data](const Region& region) {
        const std::vector<double> objectives = objectivesOf(data);
        return rowsWhere(data.table, [&](Row row) { return region.x.contains(objectives[row]); });
    };
    return figure;
}

}  // namespace hone
