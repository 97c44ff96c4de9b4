#pragma once

#include <QTreeWidget>

#include "core/analysis/suite_sheets.h"

namespace hone {

/// A Sheet, in its own order until a heading is clicked. Unknown numbers come last either way.
class SheetView : public QTreeWidget {
    Q_OBJECT

public:
    explicit SheetView(const QString& name);

    /// The order and the scroll position stay. `emptyText` stands in for a sheet without lines.
    void showSheet(Sheet sheet, const QString& emptyText);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    class Line;

    void sortLines();

    Sheet m_sheet;
    /// Positions in the sheet, from the top.
    std::vector<std::size_t> m_order;
    QString m_emptyText;
};

}  // namespace hone
