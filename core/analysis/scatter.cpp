#include "core/analysis/scatter.h"

#include <algorithm>
#include <map>

#include "core/analysis/baseline.h"
#include "core/analysis/cloud.h"

namespace hone {
namespace {

std::vector<double> costsOf(const ResultTable& table, const Column& column) {
    std::vector<double> numbers = numbersOf(table, column);
    if (column.better == Better::Higher) {
        for (double& number : numbers) number = -number;
    }
    return numbers;
}

/// By the first cost, which rises as the second falls. Most rows are turned away after one look-up,
/// so this is much quicker than sorting them all.
using Front = std::map<double, Row>;

void offer(Front& front, Row row, double first, std::span<const double> second) {
    const auto after = front.upper_bound(first);
    if (after != front.begin() && second[std::prev(after)->second] <= second[row]) return;
    auto next = std::next(front.insert_or_assign(first, row).first);
    while (next != front.end() && second[next->second] >= second[row]) next = front.erase(next);
}

/// Dots in the likeness of `style`, and a line through them.
void addFronts(std::vector<Series>& series, const Dataset& data, const Column& x, const Column& y,
               const Series& style) {
    for (const std::vector<Row>& front : paretoFronts(data, x, y)) {
        Series dots = style;
        for (const Row row : front) {
            dots.marks.push_back(
                {data.table.metric(row, x.index), data.table.metric(row, y.index)});
            if (style.tone != Tone::Baseline) dots.marks.back().row = row;
        }
        series.push_back({.shape = Series::Shape::Line, .tone = style.tone, .marks = dots.marks});
        series.push_back(std::move(dots));
    }
}

}  // namespace

std::vector<std::vector<Row>> paretoFronts(const Dataset& data, const Column& x, const Column& y) {
    const std::vector<double> first = costsOf(data.table, x);
    const std::vector<double> second = costsOf(data.table, y);
    std::map<std::uint64_t, Front> byProblem;
    for (Row row = 0; row < data.table.size(); ++row) {
        if (data.counts(row) && std::isfinite(first[row]) && std::isfinite(second[row])) {
            offer(byProblem[data.table.problem(row)], row, first[row], second);
        }
    }
    std::vector<std::vector<Row>> fronts;
    for (const auto& [problem, front] : byProblem) {
        std::vector<Row>& rows = fronts.emplace_back();
        for (const auto& [cost, row] : front) rows.push_back(row);
    }
    return fronts;
}

Figure scatterFigure(const Dataset& data, const Viewport& viewport, const Column& x,
                     const Column& y) {
    std::vector<Series> overlays;
    if (data.baseline) {
        const Run& earlier = data.baseline->table.run();
        const auto sameX = sameColumn(x, data.table.run(), earlier);
        const auto sameY = sameColumn(y, data.table.run(), earlier);
        if (sameX && sameY) {
            addFronts(overlays, *data.baseline, *sameX, *sameY,
                      baselineSeries(Series::Shape::Dots));
        }
    }
    addFronts(overlays, data, x, y, {.name = "Pareto front", .tone = Tone::Best});
    return cloudFigure(data, viewport, x, y, std::move(overlays));
}

}  // namespace hone
