#include "views/profile/cost_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "views/common/empty_state.h"
#include "views/common/plain_text.h"
#include "views/common/theme.h"

namespace hone {
namespace {

using CellLook = CostSheet::Look;
constexpr int cellPadding = 5;

Qt::Alignment alignmentOf(CellLook look) {
    const bool isRight = look == CellLook::Number || look == CellLook::Place;
    return Qt::AlignVCenter | (isRight ? Qt::AlignRight : Qt::AlignLeft);
}

}  // namespace

class CostTable::Model : public QAbstractTableModel {
public:
    explicit Model(CostTable& table) : QAbstractTableModel(&table), m_sheet(table.m_sheet) {}

    void replace(CostSheet sheet) {
        beginResetModel();
        m_sheet = std::move(sheet);
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_sheet.lines);
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_sheet.columns.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        if (role == Qt::ToolTipRole)
            return asTooltip(QString::fromStdString(m_sheet.tooltip(index.row())));
        if (role != Qt::DisplayRole) return {};
        return QString::fromStdString(m_sheet.columns[index.column()].text(index.row()));
    }
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation == Qt::Vertical || section >= columnCount({})) return {};
        const CostSheet::Column& column = m_sheet.columns[section];
        if (role == Qt::ToolTipRole) return asTooltip(QString::fromStdString(column.tooltip));
        if (role == Qt::TextAlignmentRole) return alignmentOf(column.look).toInt();
        return role == Qt::DisplayRole ? QString::fromStdString(column.heading) : QVariant();
    }

private:
    CostSheet& m_sheet;
};

class CostTable::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(CostTable& table) : QStyledItemDelegate(&table), m_table(table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QPalette& palette = m_table.palette();
        const CellLook look = m_table.m_sheet.columns[index.column()].look;
        const QString text = index.data().toString();
        QRect area = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
        painter->save();
        painter->setClipRect(option.rect, Qt::IntersectClip);
        painter->fillRect(option.rect, backgroundOf(option, index.row()));
        painter->setFont(look == CellLook::Code || look == CellLook::Place ? m_codeFont
                                                                           : option.font);
        painter->setPen(look == CellLook::Caveat  ? colourOf(Tone::Failed, palette)
                        : look == CellLook::Place ? palette.placeholderText().color()
                                                  : palette.text().color());
        if (look == CellLook::Bar) {
            const int left = area.left() + option.fontMetrics.horizontalAdvance("99.9%");
            painter->drawText(area.adjusted(0, 0, left - area.right(), 0),
                              alignmentOf(CellLook::Number), text);
            area.setLeft(left + cellPadding);
            paintBar(*painter, area, m_table.m_sheet.bar(index.row()));
        } else if (look == CellLook::Code && m_table.m_colouring) {
            paintColoured(*painter, area, text, m_table.m_colouring(index.row()));
        } else {
            painter->drawText(area, alignmentOf(look),
                              painter->fontMetrics().elidedText(text, Qt::ElideRight,
                                                                area.width() + cellPadding));
        }
        painter->restore();
    }

private:
    [[nodiscard]] QColor backgroundOf(const QStyleOptionViewItem& option, std::size_t line) const {
        const QPalette& palette = m_table.palette();
        const QColor base = palette.base().color();
        if (option.state.testFlag(QStyle::State_Selected)) return palette.highlight().color();
        const Tie tie = m_table.tieOf(line);
        if (tie == Tie::Wait) return blend(base, colourOf(Tone::Best, palette), 0.28F);
        return tie == Tie::SameLine ? blend(base, palette.highlight().color(), 0.4F) : base;
    }

    void paintBar(QPainter& painter, const QRectF& area, const CostSheet::Bar& bar) const {
        const QPalette& palette = m_table.palette();
        QRectF piece = area.adjusted(0, 3, 0, -4);
        for (const auto& [tone, length] : bar.pieces) {
            piece.setWidth(length * area.width());
            painter.fillRect(piece, colourOf(tone, palette));
            piece.moveLeft(piece.right());
        }
        painter.fillRect(QRectF(area.left(), area.bottom() - 3, bar.baseline * area.width(), 2),
                         colourOf(Tone::Selected, palette));
    }

    void paintColoured(QPainter& painter, const QRect& area, const QString& text,
                       const QList<QTextLayout::FormatRange>& formats) const {
        QTextOption option;
        option.setWrapMode(QTextOption::NoWrap);
        option.setTabStopDistance(painter.fontMetrics().horizontalAdvance("    "));
        QTextLayout layout(text, m_codeFont);
        layout.setTextOption(option);
        layout.setFormats(formats);
        layout.beginLayout();
        QTextLine line = layout.createLine();
        line.setLineWidth(area.width());
        layout.endLayout();
        layout.draw(&painter, area.topLeft() + QPointF(0, (area.height() - line.height()) / 2));
    }

    const CostTable& m_table;
    QFont m_codeFont = codeFont();
};

class CostTable::HeatBar : public QScrollBar {
public:
    explicit HeatBar(const CostSheet& sheet) : m_sheet(sheet) {}

protected:
    void paintEvent(QPaintEvent* event) override {
        QScrollBar::paintEvent(event);
        QStyleOptionSlider option;
        initStyleOption(&option);
        const QRectF groove = style()->subControlRect(QStyle::CC_ScrollBar, &option,
                                                      QStyle::SC_ScrollBarGroove, this);
        const double pitch = groove.height() / static_cast<double>(m_sheet.lines);
        QPainter painter(this);
        const QColor colour = colourOf(Tone::Best, palette());
        double top = groove.top();
        for (const double length : m_sheet.lengths) {
            if (length > 0.1)
                painter.fillRect(QRectF(groove.left(), top, length * groove.width(), 2), colour);
            top += pitch;
        }
    }

private:
    const CostSheet& m_sheet;
};

CostTable::CostTable(const QString& name) : m_model(new Model(*this)) {
    setAccessibleName(name);
    setModel(m_model);
    setItemDelegate(new Delegate(*this));
    setVerticalScrollBar(new HeatBar(m_sheet));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setFrameShape(NoFrame);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2);
    horizontalHeader()->setMinimumSectionSize(0);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setHighlightSections(false);
}

void CostTable::showSheet(CostSheet sheet, Colouring colouring) {
    m_ties = {};
    m_colouring = std::move(colouring);
    m_model->replace(std::move(sheet));
    horizontalHeader()->setVisible(m_sheet.lines > 0);
    fitColumns();
    updateGeometries();
}

void CostTable::goTo(std::optional<std::size_t> line, Ties ties) {
    const QScopedValueRollback following(m_following, true);
    m_ties = std::move(ties);
    viewport()->update();
    if (!line) return clearSelection();
    const QModelIndex index = m_model->index(static_cast<int>(*line), std::max(0, columnAt(0)));
    if (selectionModel()->isSelected(index)) return;
    if (!viewport()->rect().intersects(visualRect(index))) scrollTo(index, PositionAtCenter);
    setCurrentIndex(index);
}

void CostTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (!m_following && !selected.isEmpty()) emit chosen(selected.front().top());
}

void CostTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (m_sheet.lines == 0) paintEmptyState(*viewport(), QString::fromStdString(m_sheet.emptyText));
}

void CostTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

/// The code gets the room that is left, and more if it is last, where it pushes nothing away.
void CostTable::fitColumns() {
    const int letter = QFontMetrics(codeFont()).horizontalAdvance('0');
    const int count = m_model->columnCount({});
    int left = viewport()->width();
    std::optional<int> code;
    for (int at = 0; at < count; ++at) {
        const CostSheet::Column& column = m_sheet.columns[at];
        const int heading = fontMetrics().horizontalAdvance(QString::fromStdString(column.heading));
        const bool isFixed = column.look == CellLook::Code || column.look == CellLook::Place;
        const int each = isFixed ? letter : fontMetrics().horizontalAdvance('0');
        const int width =
            std::max(heading, each * static_cast<int>(column.width)) + 2 * cellPadding;
        if (column.look == CellLook::Code) {
            code = at;
        } else {
            left -= width;
        }
        setColumnWidth(at, width);
    }
    if (!code) return;
    const int least = columnWidth(*code);
    setColumnWidth(*code,
                   std::max(left, *code + 1 == count ? least : std::min(least, 36 * letter)));
}

}  // namespace hone
