#pragma once

#include <QObject>

#include "views/common/shown_run.h"

class QMenu;

namespace hone {

/// What can be taken away from the shown run: its winner, a result, or all of them.
class ResultActions : public QObject {
    Q_OBJECT

public:
    ResultActions(ShownRun& shown, QWidget& window);

    void addTo(QMenu& menu);
    /// Unless the user has selected something by the time it is known.
    void offerWinner();

signals:
    void done(const QString& message);

private:
    void withWinner(const std::function<void(Row)>& use);
    void copyDefines(Row row);
    void exportAs(const std::string& format);

    ShownRun& m_shown;
    QWidget& m_window;
    BackgroundJob m_findingWinner;
    BackgroundJob m_exporting;
};

}  // namespace hone
