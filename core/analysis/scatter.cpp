#include "core/analysis/scatter.h"

#include <algorithm>
#include <map>

#include "core/analysis/baseline.h"
#include "core/analysis/cloud.h"
#include "core/search/pareto.h"

namespace hone {
namespace {

std::vector<double> costsOf(const ResultTable& table, const Column& column) {
    std::vector<double> numbers = numbersOf(table, column);
    if (column.better == Better::Higher) {
        for (double& number : numbers) number = -number;
    }
    return numbers;
}

using Costs = std::pair<double, double>;

/// The front of some rows, by the first cost, with one row for each of its points.
template <class CostsOfRow>
std::vector<Row> frontOf(std::vector<Row> rows, CostsOfRow costs) {
    // Nearly all rows lie beyond the front's two ends, and so need no sorting.
    const Costs left = costs(std::ranges::min(rows, {}, costs));
    const Costs right = costs(std::ranges::min(
        rows, {}, [&](Row row) { return Costs(costs(row).second, costs(row).first); }));
    std::erase_if(rows, [&](Row row) {
        return costs(row).first > right.first || costs(row).second > left.second;
    });
    std::vector<std::vector<double>> candidates;
    candidates.reserve(rows.size());
    for (const Row row : rows) candidates.push_back({costs(row).first, costs(row).second});
    std::vector<Row> front;
    for (const std::size_t at : paretoFront(candidates)) front.push_back(rows[at]);
    std::ranges::stable_sort(front, {}, costs);
    const auto same = [&](Row one, Row other) { return costs(one) == costs(other); };
    front.erase(std::unique(front.begin(), front.end(), same), front.end());
    return front;
}

/// Dots in the likeness of `style`, and a line through them.
void addFronts(std::vector<Series>& series, const Dataset& data, const Column& x, const Column& y,
               const Series& style) {
    for (const std::vector<Row>& front : paretoFronts(data, x, y)) {
        Series dots = style;
        for (const Row row : front) {
            dots.marks.push_back({x.placeOf(data.table.metric(row, x.index)),
                                  y.placeOf(data.table.metric(row, y.index))});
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
    std::map<std::uint64_t, std::vector<Row>> byProblem;
    for (Row row = 0; row < data.table.size(); ++row) {
        if (data.counts(row) && std::isfinite(first[row]) && std::isfinite(second[row])) {
            byProblem[data.table.problem(row)].push_back(row);
        }
    }
    std::vector<std::vector<Row>> fronts;
    fronts.reserve(byProblem.size());
    for (auto& [problem, rows] : byProblem) {
        fronts.push_back(
            frontOf(std::move(rows), [&](Row row) { return Costs(first[row], second[row]); }));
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
