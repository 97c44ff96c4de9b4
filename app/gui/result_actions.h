#pragma once

#include <QObject>

#include "views/common/shown_run.h"

class QAction;
class QMenu;

namespace hone {

/// What can be taken away from the shown run: its winner, a result, or all of them.
class ResultActions : public QObject {
    Q_OBJECT

public:
    ResultActions(ShownRun& shown, QWidget& window);

    void addTo(QMenu& menu);
    /// Of the selected result, or else of the winner.
    [[nodiscard]] QAction* profileAction() const { return m_profile; }
    /// Unless the user has selected something by the time it is known.
    void offerWinner();

signals:
    void done(const QString& message);
    void profileWanted(hone::Row row);

private:
    void withWinner(const std::function<void(Row)>& use);
    void copyDefines(Row row);
    void exportAs(const std::string& format);

    ShownRun& m_shown;
    QWidget& m_window;
    QAction* m_profile;
    BackgroundJob m_findingWinner;
    BackgroundJob m_exporting;
};

}  // namespace hone
