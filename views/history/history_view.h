#pragma once

#include <QWidget>

#include "core/analysis/history.h"
#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

class QTreeWidget;

namespace hone {

/// When a run began, in the user's time zone.
QString localStartOf(const Run& run);

/// Every run in the project's database, newest first, to show, label or pin as the baseline.
class HistoryView : public QWidget {
    Q_OBJECT

public:
    explicit HistoryView(ShownRun& shown);

private:
    void load();
    void list(std::vector<RunListing> runs);
    void markRuns();
    void labelChosen();
    [[nodiscard]] const Run* chosenRun() const;
    [[nodiscard]] bool isBaseline(const Run& run) const;
    void loadChosen(const std::function<void(ResultTable)>& use);

    ShownRun& m_shown;
    std::vector<RunListing> m_runs;
    QTreeWidget* m_list;
    QAction* m_show;
    QAction* m_pin;
    QAction* m_label;
    WhenSeen m_whenSeen;
    BackgroundJob m_listing;
    BackgroundJob m_loading;
    BackgroundJob m_labelling;
};

}  // namespace hone
