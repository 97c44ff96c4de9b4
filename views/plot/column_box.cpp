#include "views/plot/column_box.h"

namespace hone {

ColumnBox::ColumnBox() {
    setSizeAdjustPolicy(AdjustToContents);
    connect(this, &QComboBox::textActivated, this,
            [this](const QString& label) { m_picked = label; });
}

bool ColumnBox::offer(std::vector<Column> columns, std::size_t suggested) {
    if (columns == m_columns) return false;
    const std::optional<Column> before = chosen();
    m_columns = std::move(columns);
    clear();
    for (const Column& column : m_columns) addItem(QString::fromStdString(column.label));
    const int picked = findText(m_picked);
    setCurrentIndex(picked >= 0 ? picked : std::min(static_cast<int>(suggested), count() - 1));
    return chosen() != before;
}

std::optional<Column> ColumnBox::chosen() const {
    if (currentIndex() < 0) return std::nullopt;
    return m_columns[currentIndex()];
}

}  // namespace hone
