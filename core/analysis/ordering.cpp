#include "core/analysis/ordering.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/baseline.h"

namespace hone {
namespace {

/// Sorting keys beside their rows is several times quicker than sorting through an index.
using KeyedRow = std::pair<double, Row>;

std::vector<Row> withoutKeys(const std::vector<KeyedRow>& keyed) {
    std::vector<Row> rows(keyed.size());
    std::ranges::transform(keyed, rows.begin(), &KeyedRow::second);
    return rows;
}

}  // namespace

Ordering sortRows(const Dataset& data, const Column& column, bool descending) {
    const ResultTable& table = data.table;
    const std::vector<double> numbers =
        column.kind == Column::Kind::Change ? changesFromBaseline(data) : numbersOf(table, column);
    const bool isObjective =
        column.kind == Column::Kind::Metric && column.index == table.run().objective;
    std::vector<KeyedRow> keyed;
    keyed.reserve(table.size() - data.hidden.size());
    for (Row row = 0; row < table.size(); ++row) {
        if (data.hidden.contains(row)) continue;
        const bool last = std::isnan(isObjective ? table.cost(row) : numbers[row]);
        keyed.emplace_back(last ? INFINITY : (descending ? -numbers[row] : numbers[row]), row);
    }
    std::sort(keyed.begin(), keyed.end());

    Ordering ordering{withoutKeys(keyed), std::vector(table.size(), Ordering::absent)};
    for (std::uint32_t position = 0; position < keyed.size(); ++position) {
        ordering.positions[ordering.rows[position]] = position;
    }
    if (data.baseline) ordering.changes = changesFromBaseline(data);
    return ordering;
}

std::vector<Row> leaders(const Dataset& data, std::size_t count) {
    std::vector<KeyedRow> best;
    for (Row row = 0; row < data.table.size() && count > 0; ++row) {
        if (!data.counts(row)) continue;
        const KeyedRow candidate{data.table.cost(row), row};
        if (best.size() == count && candidate > best.back()) continue;
        best.insert(std::ranges::upper_bound(best, candidate), candidate);
        if (best.size() > count) best.pop_back();
    }
    return withoutKeys(best);
}

}  // namespace hone
