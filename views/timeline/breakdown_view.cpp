#include "views/timeline/breakdown_view.h"

#include <QHeaderView>
#include <numeric>

#include "views/common/plain_text.h"

namespace hone {
namespace {

enum BreakdownColumn : std::uint8_t {
    NameColumn,
    KindColumn,
    CountColumn,
    TotalColumn,
    ShareColumn,
    MeanColumn,
    LeastColumn,
    MostColumn,
    BreakdownColumns
};

double breakdownNumber(const BreakdownLine& line, int column) {
    const auto real = [](auto number) { return static_cast<double>(number); };
    const std::array<double, BreakdownColumns> numbers{
        0,          real(line.kind), real(line.count), real(line.total),
        line.share, line.mean(),     real(line.least), real(line.most)};
    return numbers.at(column);
}

std::string breakdownText(const BreakdownLine& line, int column) {
    if (column == NameColumn) return shortName(line.name, 400);
    if (column == KindColumn) return std::string(nameOf(line.kind));
    if (column == CountColumn) return std::to_string(line.count);
    if (column == ShareColumn) return QString::number(100 * line.share, 'f', 1).toStdString() + "%";
    return formatNanoseconds(breakdownNumber(line, column));
}

/// Lines, and the order in which they are shown.
struct SortedLines {
    BreakdownView::Lines lines;
    std::vector<int> order;
    /// The row with the chosen name; -1 for none.
    int chosen = -1;
};

SortedLines sortedBy(const BreakdownView::Lines& lines, int column, bool descending,
                     const std::optional<std::string>& chosen) {
    SortedLines sorted{lines, std::vector<int>(lines ? lines->size() : 0)};
    std::iota(sorted.order.begin(), sorted.order.end(), 0);
    if (column >= 0) {
        std::ranges::stable_sort(sorted.order, [&](int first, int second) {
            const BreakdownLine& one = (*lines)[descending ? second : first];
            const BreakdownLine& other = (*lines)[descending ? first : second];
            return column == NameColumn
                       ? breakdownText(one, column) < breakdownText(other, column)
                       : breakdownNumber(one, column) < breakdownNumber(other, column);
        });
    }
    const auto found =
        std::ranges::find_if(sorted.order, [&](int at) { return (*lines)[at].name == chosen; });
    if (found != sorted.order.end()) sorted.chosen = static_cast<int>(found - sorted.order.begin());
    return sorted;
}

}  // namespace

class BreakdownModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(BreakdownView::Lines lines, std::vector<int> order) {
        beginResetModel();
        m_lines = std::move(lines);
        m_order = std::move(order);
        endResetModel();
    }

    [[nodiscard]] const BreakdownLine& line(int row) const { return m_lines->at(m_order.at(row)); }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_order.size());
    }

    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : BreakdownColumns;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const BreakdownLine& shown = line(index.row());
        if (role == Qt::DisplayRole)
            return QString::fromStdString(breakdownText(shown, index.column()));
        if (role == Qt::ToolTipRole && index.column() == NameColumn)
            return asTooltip(QString::fromStdString(shortName(shown.name, 2000)));
        return role == Qt::TextAlignmentRole ? headerData(index.column(), Qt::Horizontal, role)
                                             : QVariant();
    }

    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::TextAlignmentRole)
            return (Qt::AlignVCenter | (column < CountColumn ? Qt::AlignLeft : Qt::AlignRight))
                .toInt();
        if (role == Qt::InitialSortOrderRole)
            return column < CountColumn ? Qt::AscendingOrder : Qt::DescendingOrder;
        if (role != Qt::DisplayRole) return {};
        return QStringList{tr("Name"),  tr("Kind"), tr("Count"), tr("Total"),
                           tr("Share"), tr("Mean"), tr("Min"),   tr("Max")}
            .value(column);
    }

private:
    BreakdownView::Lines m_lines;
    std::vector<int> m_order;
};

BreakdownView::BreakdownView(std::function<void(const QString&)> failed)
    : m_model(new BreakdownModel(this)), m_sortJob(std::move(failed)) {
    setAccessibleName(tr("Breakdown"));
    setModel(m_model);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setFrameShape(NoFrame);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    QHeaderView& header = *horizontalHeader();
    header.setDefaultSectionSize(fontMetrics().horizontalAdvance("0000.000 ms"));
    header.setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    header.setHighlightSections(false);
    header.setSortIndicatorShown(true);
    header.setSortIndicatorClearable(true);
    header.setSortIndicator(-1, Qt::AscendingOrder);
    connect(&header, &QHeaderView::sortIndicatorChanged, this, &BreakdownView::sortLines);
}

void BreakdownView::showLines(Lines lines) {
    m_lines = std::move(lines);
    if (!m_lines) m_chosen.reset();
    sortLines();
}

void BreakdownView::sortLines() {
    const QHeaderView& header = *horizontalHeader();
    m_sortJob.start([lines = m_lines, column = header.sortIndicatorSection(),
                     descending = header.sortIndicatorOrder() == Qt::DescendingOrder,
                     chosen = m_chosen] { return sortedBy(lines, column, descending, chosen); },
                    [this](SortedLines sorted) {
                        m_model->reset(std::move(sorted.lines), std::move(sorted.order));
                        if (sorted.chosen < 0) return;
                        selectionModel()->select(
                            m_model->index(sorted.chosen, 0),
                            QItemSelectionModel::Select | QItemSelectionModel::Rows);
                    });
}

void BreakdownView::selectionChanged(const QItemSelection& selected,
                                     const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    const QModelIndexList rows = selectionModel()->selectedRows();
    m_chosen = rows.empty() ? std::nullopt : std::optional(m_model->line(rows.front().row()).name);
    emit nameChosen();
}

}  // namespace hone
