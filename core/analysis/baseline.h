#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// Whether one run can serve as the other's baseline: another run, with the same objective.
bool canCompare(const Run& run, const Run& baseline);

/// A column of one run as it is in another, found by its name.
std::optional<Column> sameColumn(const Column& column, const Run& from, const Run& in);

/// For each row, changeOf() its objective from that of the same configuration in the baseline; NaN
/// where either has none. Runs with
/// different parameters are matched on those they share, and the baseline's best match counts.
std::vector<double> changesFromBaseline(const Dataset& data);
/// The best result of another run with a row's configuration; one that cannot win if none can.
std::optional<Row> matchingRow(const ResultTable& table, Row row, const ResultTable& in);
/// The baseline's result that a row is compared with there.
std::optional<Row> rowInBaseline(const Dataset& data, Row row);

/// -0.125 for a value an eighth below the baseline.
double changeOf(double value, double baseline);
/// "-12.5%"; nothing for NaN.
std::string formatChange(double change);

}  // namespace hone
