#include "views/suite/sheet_view.h"

#include <QEvent>
#include <QHeaderView>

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

}  // namespace

SheetView::SheetView(const QString& name) {
    setAccessibleName(name);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setFrameShape(NoFrame);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setSectionsClickable(true);
    header()->setSortIndicatorShown(true);
    header()->setSortIndicatorClearable(true);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, &SheetView::fill);
}

void SheetView::showSheet(Sheet sheet, const QString& emptyText) {
    m_sheet = std::move(sheet);
    m_emptyText = emptyText;
    setHeaderHidden(m_sheet.lines.empty());
    if (!m_sheet.lines.empty()) setColumnCount(static_cast<int>(m_sheet.headings.size()));
    fill();
    viewport()->update();
}

void SheetView::fill() {
    std::vector<const std::vector<Sheet::Cell>*> lines;
    for (const auto& line : m_sheet.lines) lines.push_back(&line);
    if (const int column = header()->sortIndicatorSection();
        column >= 0 && column < std::ssize(m_sheet.headings)) {
        const bool descending = header()->sortIndicatorOrder() == Qt::DescendingOrder;
        std::ranges::stable_sort(lines, [&](const auto* one, const auto* other) {
            return goesBefore(one->at(column), other->at(column), descending);
        });
    }
    setLineCount(*this, static_cast<int>(lines.size()));
    for (int column = 0; !lines.empty() && column < columnCount(); ++column) {
        const Qt::Alignment alignment =
            Qt::AlignVCenter | (lines.front()->at(column).number ? Qt::AlignRight : Qt::AlignLeft);
        headerItem()->setText(column, QString::fromStdString(m_sheet.headings[column]));
        headerItem()->setTextAlignment(column, alignment);
        for (int line = 0; line < topLevelItemCount(); ++line) {
            const Sheet::Cell& cell = lines[line]->at(column);
            QTreeWidgetItem& item = *topLevelItem(line);
            item.setText(column, QString::fromStdString(cell.text));
            item.setToolTip(column, asTooltip(QString::fromStdString(cell.tooltip)));
            item.setTextAlignment(column, alignment);
            item.setData(column, Qt::ForegroundRole,
                         cell.alarming ? colourOf(Tone::Failed, palette()) : QVariant());
        }
        resizeColumnToContents(column);
        setColumnWidth(column, columnWidth(column) + fontMetrics().height() / 2);
    }
}

void SheetView::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_sheet.lines.empty()) paintEmptyState(*viewport(), m_emptyText);
}

void SheetView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) fill();
    QTreeWidget::changeEvent(event);
}

}  // namespace hone
