#include "core/analysis/cloud.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/ordering.h"

namespace hone {
namespace {

/// About as many as can be painted within a frame.
constexpr std::size_t mostDots = 2000;
constexpr std::size_t leadersAboveDensity = 50;
constexpr int cellPixels = 3;

/// By row; both NaN where there is no dot.
struct Points {
    std::vector<double> x;
    std::vector<double> y;

    Points(const Dataset& data, const Column& across, const Column& up)
        : x(numbersOf(data.table, across)), y(numbersOf(data.table, up)) {
        for (Row row = 0; row < x.size(); ++row) {
            x[row] = across.placeOf(x[row]);
            y[row] = up.placeOf(y[row]);
            const bool overLimit = data.table.outcome(row).overLimit && !data.hidden.contains(row);
            const bool hasDot =
                (overLimit || data.counts(row)) && std::isfinite(x[row]) && std::isfinite(y[row]);
            if (!hasDot) x[row] = y[row] = NAN;
        }
    }

    [[nodiscard]] Mark mark(Row row) const { return {x[row], y[row], row}; }

    [[nodiscard]] std::vector<Row> within(const Region& region) const {
        std::vector<Row> rows;
        for (Row row = 0; row < x.size(); ++row) {
            if (region.contains(x[row], y[row])) rows.push_back(row);
        }
        return rows;
    }
};

Scale scaleFor(const Axis& axis, Extent values) {
    if (axis.rims) values.add(std::array{axis.rims->zero, axis.rims->infinity});
    return values.scale(axis.allowLogarithmic);
}

Series withDots(Series series, const Points& points, std::span<const Row> rows,
                const Region& region, const Viewport& viewport) {
    if (rows.size() <= mostDots || viewport.exact) {
        for (const Row row : rows) series.marks.push_back(points.mark(row));
        return series;
    }
    Density grid{region, std::max(1, viewport.width / cellPixels),
                 std::max(1, viewport.height / cellPixels)};
    grid.counts.resize(grid.columns * grid.lines);
    grid.examples.resize(grid.counts.size());
    for (const Row row : rows) {
        if (const auto cell = grid.cellAt(points.x[row], points.y[row])) {
            ++grid.counts[*cell];
            grid.examples[*cell] = row;
        }
    }
    series.density = std::move(grid);
    return series;
}

}  // namespace

Figure cloudFigure(const Dataset& data, const Viewport& viewport, const Column& x, const Column& y,
                   std::vector<Series> overlays) {
    const Points points(data, x, y);
    Extent across(points.x);
    Extent up(points.y);
    if (across.empty()) {
        if (leaders(data, 1).empty()) return figureOfNothing(data);
        return {.emptyText = fmt::format("No result has both '{}' and '{}'.", x.label, y.label)};
    }
    for (const Series& overlay : overlays) {
        for (const Mark& mark : overlay.marks) {
            across.add(mark.x);
            up.add(mark.y);
        }
    }
    Figure figure{.x = axisOf(x), .y = axisOf(y), .table = data.table};
    figure.region =
        viewport.zoom.value_or(Region{scaleFor(figure.x, across), scaleFor(figure.y, up)});

    std::vector<Row> rows = points.within(figure.region);
    std::vector<Row> selected;
    std::vector<Row> overLimit;
    std::erase_if(rows, [&](Row row) {
        if (data.selection.contains(row)) selected.push_back(row);
        if (data.table.outcome(row).overLimit) overLimit.push_back(row);
        return data.table.outcome(row).overLimit;
    });
    if (!overLimit.empty()) {
        figure.series.push_back(withDots({.name = "Over a limit", .tone = Tone::Muted}, points,
                                         overLimit, figure.region, viewport));
    }
    Series all = withDots({"Results"}, points, rows, figure.region, viewport);
    if (all.density) {
        for (const Row row : leaders(data, leadersAboveDensity)) {
            if (!std::isnan(points.x[row])) all.marks.push_back(points.mark(row));
        }
    }
    figure.series.push_back(std::move(all));
    std::ranges::move(overlays, std::back_inserter(figure.series));

    if (!selected.empty()) {
        figure.series.push_back(withDots({.name = "Selected", .tone = Tone::Selected}, points,
                                         selected, figure.region, viewport));
    }
    figure.brush = [data, x, y](const Region& region) {
        return RowSet(Points(data, x, y).within(region));
    };
    return figure;
}

}  // namespace hone
