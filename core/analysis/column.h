#pragma once

#include <algorithm>

#include "core/analysis/result_table.h"

namespace hone {

/// Where a logarithmic axis puts what it has no place for: below and above all other values.
struct Rims {
    double zero = 0;
    double infinity = 0;

    friend bool operator==(const Rims&, const Rims&) = default;
};

/// Something that every result of a run can be listed, sorted or plotted by.
struct Column {
    enum class Kind : std::uint8_t {
        Order,
        Arrival,
        Status,
        Parameter,
        Metric,
        Limiter,
        Remarks,
        /// Against the baseline. One table alone has no values for it: see Ordering.
        Change,
        /// Operations for each byte moved.
        Intensity,
    };

    Kind kind = Kind::Order;
    /// Of a parameter or a metric: its position in the run.
    std::size_t index = 0;
    std::string label;
    std::string unit;
    Better better = Better::Lower;
    /// With them, a plot of dots shows it on a logarithmic axis from one to the other.
    std::optional<Rims> rims;

    /// Where a plot draws a value.
    [[nodiscard]] double placeOf(double value) const {
        return rims ? std::clamp(value, rims->zero, rims->infinity) : value;
    }

    friend bool operator==(const Column&, const Column&) = default;
};

Column orderColumn();
Column arrivalColumn();
Column intensityColumn();
Column parameterColumn(const Run& run, std::size_t parameter);
Column metricColumn(const Run& run, std::size_t metric);
Column objectiveColumn(const Run& run);

/// The columns of the results table, the most telling first.
std::vector<Column> tableColumns(const Run& run);

/// False for a metric that the device or the project doesn't give.
bool hasValues(const ResultTable& table, const Column& column);

/// A number for each row, NaN where it has none. What is not a number gives its position among
/// its kind.
std::vector<double> numbersOf(const ResultTable& table, const Column& column);

/// A cell as a person reads it, with its unit.
std::string textOf(const ResultTable& table, const Column& column, Row row);

/// A few lines on one result: its number, outcome and configuration.
std::string describeRow(const ResultTable& table, Row row);

/// "12.35 us", "48.0 KiB", "812.4 GB/s"; nothing for NaN.
std::string formatQuantity(double value, std::string_view unit);

}  // namespace hone
