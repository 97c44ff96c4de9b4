#pragma once

#include <QTableView>

#include "views/results/results_model.h"

namespace hone {

/// The results table. Its selection is the shared one, and stays on its results as they move.
class ResultsView : public QTableView {
    Q_OBJECT

public:
    explicit ResultsView(ShownRun& shown);

protected:
    void selectionChanged(const QItemSelection& selected,
                          const QItemSelection& deselected) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void startOver();
    void fitColumns();
    void followSharedSelection(bool scroll);

    ShownRun& m_shown;
    ResultsModel* m_model;
    /// Set while one selection is being copied to the other.
    bool m_syncing = false;
};

}  // namespace hone
