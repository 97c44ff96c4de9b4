#include "views/results/results_model.h"

#include <QGuiApplication>

#include "core/analysis/baseline.h"
#include "views/common/theme.h"

namespace hone {
namespace {

QVariant alignmentOf(const Column& column) {
    const bool words = column.kind == Column::Kind::Status ||
                       column.kind == Column::Kind::Limiter || column.kind == Column::Kind::Remarks;
    return ((words ? Qt::AlignHCenter : Qt::AlignRight) | Qt::AlignVCenter).toInt();
}

Qt::SortOrder bestFirst(const Column& column) {
    return column.better == Better::Lower ? Qt::AscendingOrder : Qt::DescendingOrder;
}

}  // namespace

ResultsModel::ResultsModel(ShownRun& shown, QObject* parent)
    : QAbstractTableModel(parent), m_shown(shown), m_sorting(shown.reporter()) {
    connect(&shown, &ShownRun::runChanged, this, &ResultsModel::startOver);
    connect(&shown, &ShownRun::resultsChanged, this, &ResultsModel::startSorting);
    startOver();
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_ordering.rows.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Row row = rowOn(index.row());
    const Column& column = m_columns[index.column()];
    switch (role) {
    case Qt::DisplayRole:
        if (column.kind == Column::Kind::Change && row < m_ordering.changes.size()) {
            return QString::fromStdString(formatChange(m_ordering.changes[row]));
        }
        return QString::fromStdString(textOf(m_table, column, row));
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case Qt::ForegroundRole: {
        const ResultTable::Outcome outcome = m_table.outcome(row);
        const bool alarming = (column.kind == Column::Kind::Status &&
                               (outcome.status != Status::Ok || outcome.overLimit)) ||
                              (column.kind == Column::Kind::Metric && outcome.impossible);
        return alarming ? colourOf(Tone::Failed, QGuiApplication::palette()) : QVariant();
    }
    case Qt::BackgroundRole:
        // Also marks selections that are too large to give to the view.
        if (!m_shown.data().selection.contains(row)) return {};
        return QGuiApplication::palette().highlight();
    default:
        return {};
    }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    const Column& column = m_columns[section];
    switch (role) {
    case Qt::DisplayRole:
        return QString::fromStdString(column.label);
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case Qt::InitialSortOrderRole:
        return bestFirst(column);
    default:
        return {};
    }
}

void ResultsModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columnCount()) return;
    m_sortColumn = column;
    m_sortOrder = order;
    startSorting();
}

bool ResultsModel::isUseful(int column) const {
    if (m_columns[column].kind == Column::Kind::Change) return !m_ordering.changes.empty();
    return hasValues(m_table, m_columns[column]);
}

std::optional<int> ResultsModel::lineOf(Row row) const {
    if (row >= m_ordering.positions.size()) return std::nullopt;
    const std::uint32_t line = m_ordering.positions[row];
    return line == Ordering::absent ? std::nullopt : std::optional<int>(line);
}

void ResultsModel::startOver() {
    m_sorting.cancel();
    beginResetModel();
    m_table = m_shown.data().table;
    m_ordering = {};
    m_columns = tableColumns(m_table.run());
    // What is traded against the objective stands beside it, before the parameters, and so do
    // energy and power where there are any.
    const auto distance = [&run = m_table.run()](const Column& column) {
        if (column.kind != Column::Kind::Metric) return 2;
        if (std::ranges::count(run.otherObjectives, column.index) > 0) return 0;
        return column.index == metric::Time || column.index == metric::Energy ||
                       column.index == metric::Power
                   ? 1
                   : 2;
    };
    std::ranges::stable_sort(std::ranges::find(m_columns, Column::Kind::Change, &Column::kind) + 1,
                             m_columns.end(), {}, distance);
    const auto objective = std::ranges::find(m_columns, Column::Kind::Metric, &Column::kind);
    m_sortColumn = static_cast<int>(objective - m_columns.begin());
    m_sortOrder = bestFirst(*objective);
    endResetModel();
    startSorting();
}

void ResultsModel::startSorting() {
    const ResultTable table = m_shown.data().table;
    m_sorting.start(
        [results = m_shown.data(), column = m_columns[m_sortColumn], order = m_sortOrder] {
            return sortRows(results, column, order == Qt::DescendingOrder);
        },
        [this, table](Ordering ordering) { adopt(table, std::move(ordering)); });
}

void ResultsModel::adopt(ResultTable table, Ordering ordering) {
    const int before = rowCount();
    const int after = static_cast<int>(ordering.rows.size());
    m_table = std::move(table);
    emit aboutToReorder();
    // Inserting and removing must leave the other lines as they are; their content changes below.
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        m_ordering.rows.resize(after);
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_ordering.rows.resize(after);
        endRemoveRows();
    }
    m_ordering = std::move(ordering);
    if (after > 0) emit dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
    emit reordered();
}

}  // namespace hone
