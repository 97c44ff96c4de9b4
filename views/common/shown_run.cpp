#include "views/common/shown_run.h"

#include "core/analysis/baseline.h"
#include "core/analysis/filter.h"

namespace hone {
namespace {

/// The parts of a Dataset that depend on the filter.
struct Filtered {
    RowSet hidden;
    std::shared_ptr<const Dataset> baseline;
    QString fault;
};

Filtered filtered(const std::string& filter, const ResultTable& table,
                  const std::optional<ResultTable>& pinned) {
    Filtered result;
    Dataset baseline{pinned.value_or(ResultTable())};
    try {
        if (!filter.empty()) result.hidden = rejectedBy(Expression(filter), table);
    } catch (const InputError& problem) {
        result = filtered({}, table, pinned);
        result.fault = QString::fromStdString(problem.cause());
        return result;
    }
    if (!pinned || !canCompare(table.run(), pinned->run())) return result;
    try {
        if (!filter.empty()) baseline.hidden = rejectedBy(Expression(filter), *pinned);
    } catch (const InputError& problem) {
        result.fault = ShownRun::tr("The baseline is shown whole: %1")
                           .arg(QString::fromStdString(problem.cause()));
    }
    result.baseline = std::make_shared<const Dataset>(std::move(baseline));
    return result;
}

}  // namespace

ShownRun::ShownRun() : m_filtering(reporter()) {}

void ShownRun::show(ResultTable table, std::filesystem::path database) {
    m_filtering.cancel();
    m_filter.clear();
    if (database != m_data.database) m_pinned.reset();
    m_newest = std::move(table);
    m_data = {.table = m_newest,
              .database = std::move(database),
              .baseline = filtered({}, m_newest, m_pinned).baseline};
    emit runChanged();
}

void ShownRun::update(ResultTable table) {
    if (table.run().uuid != m_newest.run().uuid) {
        emit otherRunChanged();
        return;
    }
    // A run that was loaded from the database while it goes on can be ahead of its updates.
    if (table.size() < m_newest.size()) return;
    m_newest = std::move(table);
    applyFilter();
}

void ShownRun::select(RowSet rows, std::optional<Row> current) {
    // The last click may have taken its result out of the selection.
    if (current && !rows.contains(*current))
        current = rows.size() == 1 ? std::optional(rows.rows().front()) : std::nullopt;
    m_data.selection = std::move(rows);
    m_data.current = current;
    emit selectionChanged();
}

void ShownRun::setFilter(const QString& expression) {
    m_filter = expression.trimmed().toStdString();
    m_filtering.cancel();
    applyFilter();
}

void ShownRun::pinBaseline(std::optional<ResultTable> table) {
    m_pinned = std::move(table);
    m_filtering.cancel();
    applyFilter();
    emit baselineChanged();
}

void ShownRun::applyFilter() {
    const auto work = [filter = m_filter, table = m_newest, pinned = m_pinned] {
        return filtered(filter, table, pinned);
    };
    const auto publish = [this, table = m_newest](const Filtered& result) {
        m_data.table = table;
        m_data.hidden = result.hidden;
        m_data.baseline = result.baseline;
        emit filterJudged(result.fault);
        emit resultsChanged();
    };
    if (m_filter.empty()) return publish(work());
    m_filtering.start(work, publish);
}

std::function<void(const QString&)> ShownRun::reporter() {
    return [this](const QString& message) { emit failed(message); };
}

}  // namespace hone
