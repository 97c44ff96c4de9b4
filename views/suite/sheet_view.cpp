#include "views/suite/sheet_view.h"

#include <QHeaderView>
#include <numeric>

#include "views/common/empty_state.h"
#include "views/common/lists.h"
#include "views/common/plain_text.h"
#include "views/common/theme.h"

namespace hone {
namespace {

bool goesBefore(const Sheet::Cell& one, const Sheet::Cell& other, bool descending) {
    if (!one.number || !other.number)
        return descending ? one.text > other.text : one.text < other.text;
    if (std::isnan(*other.number)) return !std::isnan(*one.number);
    return descending ? *one.number > *other.number : *one.number < *other.number;
}

Qt::Alignment alignmentIn(const Sheet& sheet, int column) {
    return Qt::AlignVCenter |
           (sheet.lines.front().at(column).number ? Qt::AlignRight : Qt::AlignLeft);
}

}  // namespace

/// Holds no text: a sheet may have 100,000 lines, and only those in sight are asked for theirs.
class SheetView::Line : public QTreeWidgetItem {
public:
    Line(const SheetView& owner, std::size_t place) : m_view(owner), m_place(place) {}

    [[nodiscard]] QVariant data(int column, int role) const override {
        const Sheet& sheet = m_view.m_sheet;
        if (m_place >= m_view.m_order.size() || column >= std::ssize(sheet.headings)) return {};
        const Sheet::Cell& cell = sheet.lines[m_view.m_order[m_place]].at(column);
        switch (role) {
        case Qt::DisplayRole:
            return QString::fromStdString(cell.text);
        case Qt::ToolTipRole:
            return asTooltip(QString::fromStdString(cell.tooltip));
        case Qt::TextAlignmentRole:
            return alignmentIn(sheet, column).toInt();
        case Qt::ForegroundRole:
            return cell.alarming ? colourOf(Tone::Failed, m_view.palette()) : QVariant();
        default:
            return {};
        }
    }

private:
    const SheetView& m_view;
    std::size_t m_place;
};

SheetView::SheetView(const QString& name) {
    setAccessibleName(name);
    makeFlat(*this);
    setAlternatingRowColors(true);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setSectionsClickable(true);
    header()->setSortIndicatorShown(true);
    header()->setSortIndicatorClearable(true);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, &SheetView::sortLines);
}

void SheetView::showSheet(Sheet sheet, const QString& emptyText) {
    m_sheet = std::move(sheet);
    m_emptyText = emptyText;
    sortLines();
    const int lines = static_cast<int>(m_order.size());
    if (lines < topLevelItemCount()) model()->removeRows(lines, topLevelItemCount() - lines);
    QList<QTreeWidgetItem*> added;
    for (int line = topLevelItemCount(); line < lines; ++line) added << new Line(*this, line);
    addTopLevelItems(added);
    setHeaderHidden(lines == 0);
    if (lines == 0) return;
    setColumnCount(static_cast<int>(m_sheet.headings.size()));
    for (int column = 0; column < columnCount(); ++column) {
        headerItem()->setText(column, QString::fromStdString(m_sheet.headings[column]));
        headerItem()->setTextAlignment(column, alignmentIn(m_sheet, column));
        resizeColumnToContents(column);
        setColumnWidth(column, columnWidth(column) + fontMetrics().height() / 2);
    }
}

void SheetView::sortLines() {
    m_order.resize(m_sheet.lines.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    if (const int column = header()->sortIndicatorSection();
        column >= 0 && column < std::ssize(m_sheet.headings)) {
        const bool descending = header()->sortIndicatorOrder() == Qt::DescendingOrder;
        std::ranges::stable_sort(m_order, [&](std::size_t one, std::size_t other) {
            return goesBefore(m_sheet.lines[one].at(column), m_sheet.lines[other].at(column),
                              descending);
        });
    }
    viewport()->update();
}

void SheetView::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_sheet.lines.empty()) paintEmptyState(*viewport(), m_emptyText);
}

}  // namespace hone
