#include "core/analysis/heat_map.h"

#include <fmt/core.h>

#include "core/analysis/baseline.h"
#include "core/analysis/levels.h"
#include "core/analysis/ordering.h"

namespace hone {
namespace {

struct HeatCell {
    std::size_t tried = 0;
    std::optional<Row> best;
    std::optional<Row> bestOfBaseline;
    bool selected = false;
};

std::vector<HeatCell> heatCells(const Dataset& data, const Levels& across, const Levels& up) {
    const ResultTable& table = data.table;
    std::vector<HeatCell> cells(across.size() * up.size());
    for (Row row = 0; row < table.size(); ++row) {
        if (data.hidden.contains(row)) continue;
        HeatCell& cell = cells[up.of(table, row) * across.size() + across.of(table, row)];
        ++cell.tried;
        cell.selected = cell.selected || data.selection.contains(row);
        if (data.counts(row)) keepBetter(table, cell.best, row);
    }
    if (!data.baseline) return cells;

    const ResultTable& earlier = data.baseline->table;
    const std::vector<std::uint32_t> x = across.ofEachRow(earlier);
    const std::vector<std::uint32_t> y = up.ofEachRow(earlier);
    for (Row row = 0; row < earlier.size(); ++row) {
        if (x[row] == Levels::none || y[row] == Levels::none || !data.baseline->counts(row))
            continue;
        keepBetter(earlier, cells[y[row] * across.size() + x[row]].bestOfBaseline, row);
    }
    return cells;
}

}  // namespace

Figure heatMapFigure(const Dataset& data, std::size_t xParameter, std::size_t yParameter) {
    const std::vector<Row> winner = leaders(data, 1);
    if (winner.empty()) return figureOfNothing(data);
    const ResultTable& table = data.table;
    const Levels across(table.run(), xParameter);
    const Levels up(table.run(), yParameter);
    const Column objective = objectiveColumn(table.run());

    const std::vector<HeatCell> cells = heatCells(data, across, up);
    Row loser = winner.front();
    for (const HeatCell& cell : cells) {
        if (cell.best && table.cost(*cell.best) > table.cost(loser)) loser = *cell.best;
    }
    // It runs from the best to the worst, so downwards where higher is better.
    Scale ramp{table.objective(winner.front()), table.objective(loser)};
    ramp.logarithmic = ramp.low > 0 && ramp.high > 0;

    Figure figure{
        across.axis(), up.axis(), {categoryScale(across.size()), categoryScale(up.size())}};
    figure.ramp = {"Best " + textOf(table, objective, winner.front()),
                   textOf(table, objective, loser)};
    figure.sheet = {
        {figure.x.label, figure.y.label, "tried", "best " + headingOf(axisOf(objective))}};
    Series shaded{.shape = Series::Shape::Area};
    Series failed{"None correct", Series::Shape::Area, Tone::Muted};
    Series selected{"Selected", Series::Shape::Line, Tone::Selected};
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const HeatCell& cell = cells[at];
        if (cell.tried == 0) continue;
        const std::size_t column = at % across.size();
        const std::size_t line = at / across.size();
        const Scale x{column - 0.5, column + 0.5};
        const Scale y{line - 0.5, line + 0.5};
        Box box{{x, y},
                fmt::format("{}\n{}\nTried: {}", across.describe(column), up.describe(line),
                            cell.tried)};
        figure.sheet.push_back({across.label(column), up.label(line), cell.tried, ""});
        if (cell.best) {
            const double value = table.objective(*cell.best);
            box.text = formatQuantity(value, objective.unit);
            box.tooltip += "\nBest: " + box.text;
            if (cell.bestOfBaseline) {
                const double earlier = data.baseline->table.objective(*cell.bestOfBaseline);
                box.text = formatChange(changeOf(value, earlier));
                box.tooltip += fmt::format("\nBaseline: {} ({})",
                                           formatQuantity(earlier, objective.unit), box.text);
            }
            box.shade = ramp.low == ramp.high ? 0 : ramp.fraction(value);
            figure.sheet.back().back() = value;
        }
        (cell.best ? shaded : failed).boxes.push_back(std::move(box));
        if (cell.selected) {
            selected.segments.insert(selected.segments.end(), {{{x.low, y.low}, {x.high, y.low}},
                                                               {{x.high, y.low}, {x.high, y.high}},
                                                               {{x.high, y.high}, {x.low, y.high}},
                                                               {{x.low, y.high}, {x.low, y.low}}});
        }
    }
    figure.series = {std::move(shaded)};
    if (!failed.boxes.empty()) figure.series.push_back(std::move(failed));
    if (!selected.segments.empty()) figure.series.push_back(std::move(selected));
    figure.brush = [data, across, up](const Region& region) {
        return rowsWhere(data.table, [&](Row row) {
            return !data.hidden.contains(row) &&
                   region.contains(across.of(data.table, row), up.of(data.table, row));
        });
    };
    return figure;
}

}  // namespace hone
