#include "app/gui/run_status.h"

#include <QLabel>
#include <QProgressBar>

#include "views/common/plain_text.h"

namespace hone {
namespace {

/// A run's total may not fit an int.
constexpr int progressSteps = 1000;

}  // namespace

RunStatus::RunStatus(TuneRunner& runner)
    : m_runner(runner), m_text(makePlainLabel()), m_bar(new QProgressBar) {
    setSizeGripEnabled(false);
    m_text->setAccessibleName(tr("Status"));
    // A long message must not widen the window.
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setContentsMargins(4, 0, 4, 0);
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setRange(0, progressSteps);
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(220, fontMetrics().height() - 4);
    addPermanentWidget(m_text, 1);
    addPermanentWidget(m_bar);
    m_bar->hide();

    connect(&runner, &TuneRunner::stateChanged, this, &RunStatus::showState);
    connect(&runner, &TuneRunner::progressed, this, &RunStatus::showProgress);
    connect(&runner, &TuneRunner::started, this,
            [this](const ResultTable& table) { m_objective = objectiveColumn(table.run()); });
}

void RunStatus::setText(const QString& text) {
    m_text->setText(text.section('\n', 0, 0));
}

void RunStatus::showState(TuneRunner::State state) {
    if (state == TuneRunner::State::Running && m_bar->isHidden()) {
        m_bar->setValue(0);
        setText(tr("Starting…"));
    }
    if (state == TuneRunner::State::Paused) setText(tr("Paused"));
    if (state == TuneRunner::State::Stopping) setText(tr("Stopping…"));
    m_bar->setVisible(state != TuneRunner::State::Idle);
}

void RunStatus::showProgress(const Progress& progress) {
    if (m_runner.state() != TuneRunner::State::Running) return;
    QStringList parts{progress.finalRound
                          ? tr("Measuring the leaders again")
                          : tr("%1 of %2 tried").arg(progress.done).arg(progress.total)};
    if (progress.best) {
        const double best = progress.best->metrics.at(m_objective.index);
        parts << tr("best %1").arg(QString::fromStdString(formatQuantity(best, m_objective.unit)));
    }
    double share = static_cast<double>(progress.done) / std::max<std::uint64_t>(1, progress.total);
    if (progress.left && !progress.finalRound) {
        parts << tr("%1 left").arg(QString::fromStdString(formatDuration(*progress.left)));
        const Seconds whole = progress.elapsed + *progress.left;
        // A time budget can end the run long before its total.
        if (whole.count() > 0) share = std::max(share, progress.elapsed / whole);
    }
    m_bar->setValue(progress.finalRound ? progressSteps : qRound(share * progressSteps));
    setText(parts.join("  ·  "));
}

}  // namespace hone
