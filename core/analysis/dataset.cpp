#include "core/analysis/dataset.h"

#include <algorithm>

namespace hone {

RowSet::RowSet(std::span<const Row> rows) {
    if (rows.empty()) return;
    std::vector<bool> members(std::size_t{std::ranges::max(rows)} + 1);
    for (const Row row : rows) {
        if (!members[row]) ++m_size;
        members[row] = true;
    }
    m_members = std::make_shared<const std::vector<bool>>(std::move(members));
}

std::vector<Row> RowSet::rows() const {
    std::vector<Row> members;
    members.reserve(m_size);
    for (Row row = 0; members.size() < m_size; ++row) {
        if ((*m_members)[row]) members.push_back(row);
    }
    return members;
}

RowSet RowSet::toggled(Row row) const {
    std::vector<Row> members = rows();
    if (std::erase(members, row) == 0) members.push_back(row);
    return RowSet(members);
}

std::vector<double> objectivesOf(const Dataset& data) {
    std::vector<double> values(data.table.size());
    for (Row row = 0; row < values.size(); ++row) {
        values[row] = data.counts(row) ? data.table.objective(row) : NAN;
    }
    return values;
}

}  // namespace hone
