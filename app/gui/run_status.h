#pragma once

#include <QStatusBar>

#include "app/gui/tune_runner.h"
#include "core/analysis/column.h"

class QLabel;
class QProgressBar;

namespace hone {

/// The status bar: a run's progress, its best so far and the time left; afterwards, its outcome.
class RunStatus : public QStatusBar {
    Q_OBJECT

public:
    explicit RunStatus(TuneRunner& runner);

    void setText(const QString& text);

private:
    void showState(TuneRunner::State state);
    void showProgress(const Progress& progress);

    TuneRunner& m_runner;
    Column m_objective;
    QLabel* m_text;
    QProgressBar* m_bar;
};

}  // namespace hone
