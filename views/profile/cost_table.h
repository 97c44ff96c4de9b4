#pragma once

#include <QTableView>
#include <QTextLayout>

#include "core/analysis/cost_sheet.h"

namespace hone {

/// Shows a CostSheet, with its heavy lines marked on the scroll bar.
class CostTable : public QTableView {
    Q_OBJECT

public:
    /// How a line is related to what the user has chosen.
    enum class Tie : std::uint8_t { None, SameLine, Wait };
    using Ties = std::function<Tie(std::size_t line)>;
    using Colouring = std::function<QList<QTextLayout::FormatRange>(std::size_t line)>;

    explicit CostTable(const QString& name);

    /// `colouring` is for the column of code, and may be empty.
    void showSheet(CostSheet sheet, Colouring colouring = {});
    /// Selects a line, or none, and brings it into view, without chosen().
    void goTo(std::optional<std::size_t> line, Ties ties = {});
    [[nodiscard]] Tie tieOf(std::size_t line) const { return m_ties ? m_ties(line) : Tie::None; }

signals:
    /// By the mouse or the keys.
    void chosen(std::size_t line);

protected:
    void selectionChanged(const QItemSelection& selected,
                          const QItemSelection& deselected) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;
    class Delegate;
    class HeatBar;

    void fitColumns();

    CostSheet m_sheet;
    Colouring m_colouring;
    Ties m_ties;
    Model* m_model;
    bool m_following = false;
};

}  // namespace hone
