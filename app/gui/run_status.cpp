#include "app/gui/run_status.h"

#include <QLabel>
#include <QProgressBar>

#include "app/gui/job_queue.h"
#include "views/common/plain_text.h"

namespace hone {
namespace {

constexpr int progressSteps = 1000;

}  // namespace

RunStatus::RunStatus(const JobQueue& queue)
    : m_queue(queue), m_text(makePlainLabel()), m_bar(new QProgressBar) {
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

    connect(&queue, &JobQueue::changed, this, &RunStatus::showProgress);
}

void RunStatus::setText(const QString& text) {
    m_text->setText(text.section('\n', 0, 0));
}

void RunStatus::showProgress() {
    const QueuedJob* job = m_queue.find(&QueuedJob::isUnderWay);
    m_bar->setVisible(job != nullptr);
    if (job == nullptr) return;
    m_bar->setValue(qRound(job->progress() * progressSteps));
    const auto others = std::ranges::count_if(m_queue.jobs(), [job](const auto& other) {
        return other.get() != job && !other->hasEnded();
    });
    setText(job->status() + (others > 0 ? tr("  ·  %1 more in Jobs").arg(others) : QString()));
}

}  // namespace hone
