#pragma once

#include <QWidget>

#include "core/analysis/device_comparison.h"
#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

class QLabel;
class QTreeWidget;

namespace hone {

/// The shown kernel's winner on each device, and how each does on the others.
class DevicesView : public QWidget {
    Q_OBJECT

public:
    explicit DevicesView(ShownRun& shown);

private:
    void load();
    void list(std::vector<DeviceStanding> standings, const std::vector<QStringList>& sheet);
    void enableActions();
    /// Null unless it is of another run than the shown one.
    [[nodiscard]] const ResultTable* chosenOther() const;

    ShownRun& m_shown;
    std::vector<DeviceStanding> m_standings;
    QTreeWidget* m_list;
    QLabel* m_hint;
    QAction* m_show;
    QAction* m_overlay;
    WhenSeen m_whenSeen;
    BackgroundJob m_comparing;
};

}  // namespace hone
