#pragma once

#include <QAbstractTableModel>

#include "core/analysis/ordering.h"
#include "views/common/background_job.h"
#include "views/common/shown_run.h"

namespace hone {

/// The shown run as a table, best first until told otherwise. Sorting happens off the GUI thread.
/// A new order changes what the lines hold rather than moving them, which costs nothing per row.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit ResultsModel(ShownRun& shown, QObject* parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;
    void sort(int column, Qt::SortOrder order) override;

    [[nodiscard]] int sortColumn() const { return m_sortColumn; }
    [[nodiscard]] Qt::SortOrder sortOrder() const { return m_sortOrder; }
    /// False for a column with nothing to show.
    [[nodiscard]] bool isUseful(int column) const;
    [[nodiscard]] Row rowOn(int line) const { return m_ordering.rows[line]; }
    /// Nothing for a row that is hidden or has not been sorted in yet.
    [[nodiscard]] std::optional<int> lineOf(Row row) const;

signals:
    void aboutToReorder();
    /// The lines hold other rows than before.
    void reordered();

private:
    void startOver();
    void startSorting();
    void adopt(ResultTable table, Ordering ordering);

    ShownRun& m_shown;
    /// The state of the run that m_ordering belongs to.
    ResultTable m_table;
    Ordering m_ordering;
    std::vector<Column> m_columns;
    int m_sortColumn = 0;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    BackgroundJob m_sorting;
};

}  // namespace hone
