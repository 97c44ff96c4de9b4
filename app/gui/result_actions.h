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
    struct ExportChoice {
        /// One of exportFormats().
        std::string format;
        QString title;
        /// It takes all runs of the shown run's kernel, and not that run alone.
        bool ofWinners = false;
    };

    explicit ResultActions(ShownRun& shown);

    void addTo(QMenu& menu);
    /// Of the selected result, or else of the winner.
    [[nodiscard]] QAction* profileAction() const { return m_profile; }
    /// Unless the user has selected something by the time it is known.
    void offerWinner();

signals:
    void done(const QString& message);
    void profileWanted(hone::Row row);
    void programWanted(hone::Row row);
    void sanitizerWanted(hone::Row row);
    void exportWanted(const hone::ResultActions::ExportChoice& choice);

private:
    static const std::vector<ExportChoice>& exportChoices();
    void withWinner(const std::function<void(Row)>& use);
    /// Emits `wanted` for the selected result, or else for the winner.
    void want(void (ResultActions::*wanted)(Row));
    void copyDefines(Row row);

    ShownRun& m_shown;
    QAction* m_profile;
    BackgroundJob m_findingWinner;
};

}  // namespace hone
