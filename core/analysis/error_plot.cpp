#include "core/analysis/error_plot.h"

#include "core/analysis/baseline.h"
#include "core/analysis/scatter.h"

namespace hone {
namespace {

/// Clear of the other errors of the run and its baseline, by a decade or a tenth of their spread.
Rims rimsOf(const Dataset& data, const Column& error) {
    std::vector<double> errors = numbersOf(data.table, error);
    if (data.baseline) {
        const ResultTable& baseline = data.baseline->table;
        if (const auto same = sameColumn(error, data.table.run(), baseline.run()))
            std::ranges::copy(numbersOf(baseline, *same), std::back_inserter(errors));
    }
    std::erase_if(errors, [](double value) { return value <= 0 || !std::isfinite(value); });
    if (errors.empty()) errors = {1};
    // Beyond these, the axis' own arithmetic would overflow.
    constexpr double widest = 100;
    const auto [least, most] = std::ranges::minmax(errors);
    const double low = std::clamp(std::floor(std::log10(least)), -widest, widest);
    const double high = std::clamp(std::ceil(std::log10(most)), -widest, widest);
    const double gap = std::max(1.0, std::ceil((high - low) / 10));
    return {std::pow(10.0, low - gap), std::pow(10.0, high + gap)};
}

}  // namespace

std::vector<Column> errorColumns(const ResultTable& table) {
    std::vector<Column> columns;
    for (const std::size_t index : {metric::NormalisedError, metric::RmsError,
                                    metric::RelativeError, metric::AbsoluteError}) {
        if (table.hasMetric(index)) columns.push_back(metricColumn(table.run(), index));
    }
    return columns;
}

Figure errorFigure(const Dataset& data, const Viewport& viewport, Column error) {
    error.rims = rimsOf(data, error);
    Figure figure =
        scatterFigure(data, viewport, error, metricColumn(data.table.run(), metric::Time));
    if (!viewport.exact) return figure;
    for (Series& series : figure.series) {
        for (Mark& mark : series.marks) {
            if (mark.x == error.rims->zero) mark.x = 0;
            if (mark.x == error.rims->infinity) mark.x = INFINITY;
        }
    }
    return figure;
}

}  // namespace hone
