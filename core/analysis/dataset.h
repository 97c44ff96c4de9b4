#pragma once

#include <cmath>
#include <filesystem>
#include <span>

#include "core/analysis/result_table.h"

namespace hone {

/// Some rows of a table. Immutable and cheap to copy.
class RowSet {
public:
    RowSet() = default;
    explicit RowSet(std::span<const Row> rows);
    RowSet(std::initializer_list<Row> rows) : RowSet(std::span(rows.begin(), rows.size())) {}

    [[nodiscard]] bool contains(Row row) const {
        return m_members && row < m_members->size() && (*m_members)[row];
    }
    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    /// In rising order.
    [[nodiscard]] std::vector<Row> rows() const;
    /// This set without `row` if it has it, else with it.
    [[nodiscard]] RowSet toggled(Row row) const;

private:
    std::shared_ptr<const std::vector<bool>> m_members;
    std::size_t m_size = 0;
};

template <class Predicate>
RowSet rowsWhere(const ResultTable& table, Predicate holds) {
    std::vector<Row> rows;
    for (Row row = 0; row < table.size(); ++row) {
        if (holds(row)) rows.push_back(row);
    }
    return RowSet(rows);
}

/// Everything that a view of results is drawn from.
struct Dataset {
    ResultTable table;
    RowSet selection;
    /// The one row that views of a single result show.
    std::optional<Row> current;
    /// What the filter rejects.
    RowSet hidden;
    /// Where the run's logs, samples and sources are.
    std::filesystem::path database;
    /// Another run with the same objective to compare with, under the same filter; may be null.
    std::shared_ptr<const Dataset> baseline;

    /// Whether a row belongs in plots of the objective.
    [[nodiscard]] bool counts(Row row) const {
        return std::isfinite(table.cost(row)) && !hidden.contains(row);
    }
};

/// The objective of each row; NaN for one that doesn't count.
std::vector<double> objectivesOf(const Dataset& data);

}  // namespace hone
