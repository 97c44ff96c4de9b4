#include "views/results/results_view.h"

#include <QHeaderView>

#include <QScopedValueRollback>

#include "views/common/empty_state.h"

namespace hone {

ResultsView::ResultsView(ShownRun& shown) : m_shown(shown), m_model(new ResultsModel(shown, this)) {
    setAccessibleName(tr("Results"));
    setModel(m_model);
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setFrameShape(NoFrame);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);

    QHeaderView* header = horizontalHeader();
    // With the table's selection model, painting the header would visit every selected row.
    header->setSelectionModel(new QItemSelectionModel(m_model, header));
    header->setHighlightSections(false);
    header->setSortIndicatorShown(true);
    header->setSectionsMovable(true);
    header->setResizeContentsPrecision(0);
    disconnect(header, SIGNAL(sectionPressed(int)), this, nullptr);
    connect(header, &QHeaderView::sortIndicatorChanged, m_model, &ResultsModel::sort);

    connect(m_model, &ResultsModel::modelReset, this, &ResultsView::startOver);
    // Removing lines moves Qt's selection, which is not the user's doing.
    connect(m_model, &ResultsModel::aboutToReorder, this, [this] { m_syncing = true; });
    connect(m_model, &ResultsModel::reordered, this, [this] {
        m_syncing = false;
        fitColumns();
        followSharedSelection(false);
    });
    connect(&shown, &ShownRun::selectionChanged, this, [this] { followSharedSelection(true); });
    startOver();
}

void ResultsView::selectionChanged(const QItemSelection& selected,
                                   const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (m_syncing) return;
    const QScopedValueRollback syncing(m_syncing, true);
    std::vector<Row> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int line = range.top(); line <= range.bottom(); ++line) {
            rows.push_back(m_model->rowOn(line));
        }
    }
    std::optional<Row> current;
    if (!rows.empty()) {
        current = currentIndex().isValid() ? m_model->rowOn(currentIndex().row()) : rows.front();
    }
    m_shown.select(RowSet(rows), current);
}

void ResultsView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    const Dataset& results = m_shown.data();
    if (results.table.size() > results.hidden.size()) return;
    paintEmptyState(*viewport(), results.table.empty()
                                     ? tr("No results yet. Run (F5) starts tuning.")
                                     : tr("No result passes the filter."));
}

void ResultsView::startOver() {
    horizontalHeader()->setSortIndicator(m_model->sortColumn(), m_model->sortOrder());
    // fitColumns() brings them back with the first results.
    horizontalHeader()->hide();
    for (int column = 0; column < m_model->columnCount(); ++column) hideColumn(column);
}

void ResultsView::fitColumns() {
    if (m_model->rowCount() == 0) return;
    QHeaderView* header = horizontalHeader();
    const bool first = header->isHidden();
    header->show();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        setColumnHidden(column, !m_model->isUseful(column));
        if (isColumnHidden(column)) continue;
        // Columns only grow during a run, so that they don't jitter.
        constexpr int padding = 12;
        // The header's own hint leaves room for the sort indicator, which only one column has.
        const QString title =
            m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const int heading = column == m_model->sortColumn()
                                ? header->sectionSizeHint(column)
                                : fontMetrics().horizontalAdvance(title) + padding;
        const int needed = std::max(heading, sizeHintForColumn(column) + padding);
        if (first || needed > columnWidth(column)) setColumnWidth(column, needed);
    }
    // Until then, a header that was just shown has no height and takes no clicks.
    if (first) updateGeometries();
}

void ResultsView::followSharedSelection(bool scroll) {
    viewport()->update();
    if (m_syncing) return;
    const QScopedValueRollback syncing(m_syncing, true);
    const Dataset& results = m_shown.data();

    // Qt's selections slow down with their number of ranges. The model tints the larger ones.
    constexpr std::size_t mostRanges = 200;
    QItemSelection lines;
    if (results.selection.size() <= mostRanges) {
        for (const Row row : results.selection.rows()) {
            if (const auto line = m_model->lineOf(row)) {
                lines.select(m_model->index(*line, 0),
                             m_model->index(*line, m_model->columnCount() - 1));
            }
        }
    }
    selectionModel()->select(lines, QItemSelectionModel::ClearAndSelect);

    if (const auto line = results.current ? m_model->lineOf(*results.current) : std::nullopt) {
        const QModelIndex current = m_model->index(*line, std::max(0, currentIndex().column()));
        setAutoScroll(scroll);
        selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
        setAutoScroll(true);
    }
}

}  // namespace hone
