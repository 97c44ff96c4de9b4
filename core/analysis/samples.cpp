#include "core/analysis/samples.h"

#include <fmt/core.h>

#include "core/analysis/baseline.h"
#include "core/store/store.h"

namespace hone {

Figure samplesFigure(const ResultTable& table, Row row, std::span<const float> samples,
                     double baseline) {
    const double time = table.metric(row, metric::Time);
    if (samples.empty() || std::isnan(time)) {
        return {.emptyText = fmt::format("Result #{} has no timed samples.", row + 1)};
    }
    Figure figure{{.label = fmt::format("Sample of result #{}", row + 1), .whole = true},
                  axisOf(metricColumn(table.run(), metric::Time))};
    const Scale width{0.5, static_cast<double>(samples.size()) + 0.5};
    Extent extent;
    extent.add(time);
    for (const float sample : samples) extent.add(sample);

    if (const double error = table.metric(row, metric::TimeError); !std::isnan(error)) {
        const std::string interval =
            formatQuantity(time, "ms") + " ± " + formatQuantity(error, "ms");
        figure.series.push_back({.name = "95% interval",
                                 .shape = Series::Shape::Area,
                                 .tone = Tone::Muted,
                                 .boxes = {{{width, {time - error, time + error}}, interval}}});
        extent.add(std::array{time - error, time + error});
    }
    figure.series.push_back(
        {"Reported", Series::Shape::Line, Tone::Best, {{width.low, time}, {width.high, time}}});
    if (!std::isnan(baseline)) {
        figure.series.push_back(
            baselineSeries(Series::Shape::Line, {{width.low, baseline}, {width.high, baseline}}));
        extent.add(baseline);
    }
    Series& dots = figure.series.emplace_back(Series{.name = "Samples"});
    for (const float sample : samples) dots.marks.push_back({dots.marks.size() + 1.0, sample});
    figure.region = {width, extent.scale(false)};
    return figure;
}

Figure currentSamplesFigure(const Dataset& data, const Viewport& /*viewport*/) {
    if (!data.current) return {.emptyText = "Select a result to see its samples."};
    const ResultDetail detail = Store(data.database).detail(data.table.id(*data.current));
    const std::optional<Row> earlier = rowInBaseline(data, *data.current);
    return samplesFigure(data.table, *data.current, detail.samples,
                         earlier ? data.baseline->table.metric(*earlier, metric::Time) : NAN);
}

}  // namespace hone
