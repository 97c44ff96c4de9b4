#include "core/analysis/convergence.h"

#include <map>

#include "core/analysis/cloud.h"

namespace hone {
namespace {

/// A line for each problem, in the likeness of `style`.
std::vector<Series> recordLines(const Dataset& data, const Column& progress, const Series& style) {
    const ResultTable& table = data.table;
    const std::vector<double> x = numbersOf(table, progress);
    std::map<std::uint64_t, std::vector<Row>> recordsByProblem;
    Row last = 0;
    for (Row row = 0; row < table.size(); ++row) {
        if (!data.counts(row)) continue;
        last = row;
        std::vector<Row>& records = recordsByProblem[table.problem(row)];
        if (records.empty() || table.cost(row) < table.cost(records.back())) records.push_back(row);
    }

    std::vector<Series> lines;
    for (const auto& [problem, records] : recordsByProblem) {
        std::vector<Mark>& marks = lines.emplace_back(style).marks;
        for (const Row row : records) marks.push_back({x[row], table.objective(row)});
        if (records.back() != last) marks.push_back({x[last], marks.back().y});
    }
    return lines;
}

}  // namespace

Figure convergenceFigure(const Dataset& data, const Viewport& viewport, const Column& progress) {
    std::vector<Series> lines =
        recordLines(data, progress, {"Best so far", Series::Shape::Steps, Tone::Best});
    if (data.baseline) {
        const std::vector<Series> earlier =
            recordLines(*data.baseline, progress, baselineSeries(Series::Shape::Steps));
        lines.insert(lines.begin(), earlier.begin(), earlier.end());
    }
    return cloudFigure(data, viewport, progress, objectiveColumn(data.table.run()),
                       std::move(lines));
}

}  // namespace hone
