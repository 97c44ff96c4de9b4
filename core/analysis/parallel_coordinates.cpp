#include "core/analysis/parallel_coordinates.h"

#include <algorithm>

#include "core/analysis/levels.h"
#include "core/analysis/ordering.h"

namespace hone {
namespace {

/// The number of stretches to draw grows with the square of these.
constexpr std::size_t mostLevels = 16;
constexpr int objectiveLevels = 40;
constexpr std::size_t leadingLines = 5;
constexpr std::size_t mostSelectedLines = 30;

/// The axes stand at x = 0, 1, 2 and so on, and each runs from y = 0 to 1.
class Uprights {
public:
    explicit Uprights(const Dataset& data)
        : m_table(data.table), m_objective(objectiveColumn(m_table.run())) {
        Extent extent(objectivesOf(data));
        if (data.baseline) extent.add(objectivesOf(*data.baseline));
        m_scale = extent.scale(true);
        for (const Column& parameter : varyingParameters(m_table.run())) {
            m_parameters.emplace_back(m_table.run(), parameter.index, mostLevels);
        }
    }

    [[nodiscard]] std::size_t size() const { return m_parameters.size() + 1; }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> names;
        names.reserve(size());
        for (const Levels& levels : m_parameters) names.push_back(levels.axis().label);
        names.push_back(m_objective.label);
        return names;
    }

    [[nodiscard]] Mark crossing(std::size_t axis, Row row) const {
        if (isObjective(axis))
            return {static_cast<double>(axis), m_scale.fraction(value(row)), row};
        return {static_cast<double>(axis), middleOf(axis, levelOf(axis, row)).y, row};
    }

    [[nodiscard]] Series line(std::string name, Tone tone, Row row) const {
        Series series{std::move(name), Series::Shape::Line, tone};
        for (std::size_t axis = 0; axis < size(); ++axis)
            series.marks.push_back(crossing(axis, row));
        return series;
    }

    [[nodiscard]] Series bundle(std::string name, Tone tone, const std::vector<Row>& rows) const {
        Series series{std::move(name), Series::Shape::Line, tone};
        for (std::size_t left = 0, right = 1; right < size(); ++left, ++right) {
            const std::size_t stride = levelCount(right);
            std::vector<float> counts(levelCount(left) * stride);
            for (const Row row : rows) ++counts[levelOf(left, row) * stride + levelOf(right, row)];
            const float most = std::ranges::max(counts);
            for (std::size_t pair = 0; pair < counts.size(); ++pair) {
                if (counts[pair] == 0) continue;
                series.segments.push_back({middleOf(left, pair / stride),
                                           middleOf(right, pair % stride),
                                           0.14F + 0.46F * counts[pair] / most});
            }
        }
        return series;
    }

    /// It skips an axis that lacks its value.
    [[nodiscard]] Series baselineLine(const ResultTable& baseline, Row row) const {
        Series series = baselineSeries(Series::Shape::Line);
        for (std::size_t axis = 0; axis < m_parameters.size(); ++axis) {
            const std::uint32_t level = m_parameters[axis].ofEachRow(baseline)[row];
            if (level != Levels::none) series.marks.push_back(middleOf(axis, level));
        }
        series.marks.push_back(
            {static_cast<double>(m_parameters.size()), m_scale.fraction(baseline.objective(row))});
        return series;
    }

    /// The axes themselves, with their values.
    [[nodiscard]] Series frame() const {
        Series series{.shape = Series::Shape::Line, .tone = Tone::Muted};
        for (std::size_t axis = 0; axis < size(); ++axis) {
            const auto x = static_cast<double>(axis);
            series.segments.push_back({{x, 0}, {x, 1}});
            const std::size_t step = isObjective(axis) ? objectiveLevels / 5 : 1;
            for (std::size_t level = step / 2; level < levelCount(axis); level += step) {
                const Mark at = middleOf(axis, level);
                series.labels.push_back(
                    {at, isObjective(axis) ? formatQuantity(m_scale.valueAt(at.y), m_objective.unit)
                                           : m_parameters[axis].label(level)});
            }
        }
        return series;
    }

private:
    [[nodiscard]] bool isObjective(std::size_t axis) const { return axis == m_parameters.size(); }
    [[nodiscard]] double value(Row row) const { return m_table.objective(row); }

    [[nodiscard]] std::size_t levelCount(std::size_t axis) const {
        return isObjective(axis) ? objectiveLevels : m_parameters[axis].size();
    }

    [[nodiscard]] std::size_t levelOf(std::size_t axis, Row row) const {
        return isObjective(axis) ? m_scale.partOf(value(row), objectiveLevels)
                                 : m_parameters[axis].of(m_table, row);
    }

    [[nodiscard]] Mark middleOf(std::size_t axis, std::size_t level) const {
        return {static_cast<double>(axis), (level + 0.5) / static_cast<double>(levelCount(axis))};
    }

    ResultTable m_table;
    Column m_objective;
    Scale m_scale;
    std::vector<Levels> m_parameters;
};

RowSet crossingRows(const Dataset& data, const Uprights& axes, const Region& region) {
    std::vector<std::size_t> brushed;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (region.x.contains(static_cast<double>(axis))) brushed.push_back(axis);
    }
    if (brushed.empty()) return data.selection;
    const bool narrowing = data.selection.size() > 1;
    return rowsWhere(data.table, [&](Row row) {
        return data.counts(row) && (!narrowing || data.selection.contains(row)) &&
               std::ranges::all_of(brushed, [&](std::size_t axis) {
                   return region.y.contains(axes.crossing(axis, row).y);
               });
    });
}

std::vector<std::vector<Field>> sheetOfLines(const Dataset& data, const std::vector<Row>& rows) {
    const Run& run = data.table.run();
    const std::vector<Column> parameters = varyingParameters(run);
    std::vector<std::vector<Field>> sheet{{"result"}};
    for (const Column& parameter : parameters) sheet.back().emplace_back(parameter.label);
    sheet.back().emplace_back(headingOf(axisOf(objectiveColumn(run))));
    for (const Row row : rows) {
        std::vector<Field>& line = sheet.emplace_back(1, std::to_string(row + 1));
        for (const Column& parameter : parameters) {
            line.emplace_back(
                run.parameters[parameter.index].values[data.table.choice(row, parameter.index)]);
        }
        line.emplace_back(data.table.objective(row));
    }
    return sheet;
}

}  // namespace

Figure parallelCoordinatesFigure(const Dataset& data, const Viewport& viewport) {
    std::vector<Row> rows = rowsWhere(data.table, [&](Row row) { return data.counts(row); }).rows();
    if (rows.empty()) return figureOfNothing(data);
    const Uprights axes(data);

    constexpr double labelPixels = 90;
    const double span = static_cast<double>(axes.size()) - 0.6;
    const double labelRoom =
        span * labelPixels / std::max(labelPixels, viewport.width - labelPixels);
    Figure figure{
        {.categories = axes.names()}, {.hidden = true}, {{-0.4, span - 0.4 + labelRoom}, {0, 1}}};
    if (viewport.exact) figure.sheet = sheetOfLines(data, rows);
    figure.series.push_back(axes.bundle("Results", Tone::Plain, rows));
    std::erase_if(rows, [&](Row row) { return !data.selection.contains(row); });
    const bool bundled = rows.size() > mostSelectedLines;
    if (bundled) figure.series.push_back(axes.bundle("Selected", Tone::Selected, rows));
    for (const Row row : leaders(data, leadingLines)) {
        figure.series.push_back(axes.line("Leaders", Tone::Best, row));
    }
    if (data.baseline) {
        for (const Row row : leaders(*data.baseline, 1))
            figure.series.push_back(axes.baselineLine(data.baseline->table, row));
    }
    if (!bundled) {
        for (const Row row : rows)
            figure.series.push_back(axes.line("Selected", Tone::Selected, row));
    }
    figure.series.push_back(axes.frame());
    figure.table = data.table;
    figure.brush = [data, axes](const Region& region) { return crossingRows(data, axes, region); };
    return figure;
}

}  // namespace hone
