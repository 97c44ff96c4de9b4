#pragma once

#include "core/analysis/column.h"
#include "core/analysis/dataset.h"

namespace hone {

/// The rows that pass the filter in some order, and the way back.
struct Ordering {
    static constexpr std::uint32_t absent = UINT32_MAX;

    /// By position.
    std::vector<Row> rows;
    /// By row; `absent` for a hidden one.
    std::vector<std::uint32_t> positions;
    /// By row, the values of Column::Kind::Change; empty with no baseline.
    std::vector<double> changes;
};

/// Rows without a value come last in either direction. So do failures, when sorting by the
/// objective. Ties keep their order of arrival.
Ordering sortRows(const Dataset& data, const Column& column, bool descending);

/// The best `count` correct results, best first.
std::vector<Row> leaders(const Dataset& data, std::size_t count);

/// Makes `best` the better of itself and `row`, which must be correct.
inline void keepBetter(const ResultTable& table, std::optional<Row>& best, Row row) {
    if (!best || table.cost(row) < table.cost(*best)) best = row;
}

}  // namespace hone
