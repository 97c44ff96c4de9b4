#include "app/gui/jobs_view.h"

#include <QHeaderView>
#include <QToolBar>

#include "core/base/text.h"
#include "views/common/flush_column.h"
#include "views/common/lists.h"
#include "views/common/plain_text.h"

namespace hone {
namespace {

QString stateOf(const QueuedJob& job) {
    switch (job.state()) {
    case QueuedJob::State::Loading:
    case QueuedJob::State::Waiting:
        return JobsView::tr("queued");
    case QueuedJob::State::Stopped:
        return JobsView::tr("stopped");
    case QueuedJob::State::Finished:
        return JobsView::tr("finished");
    case QueuedJob::State::Failed:
        return JobsView::tr("failed");
    default:
        return QString("%1%").arg(static_cast<int>(100 * job.progress()));
    }
}

}  // namespace

JobsView::JobsView(JobQueue& queue, QAction* addJobs) : m_queue(queue), m_list(new QTreeWidget) {
    setWindowTitle(tr("Jobs"));
    m_list->setAccessibleName(tr("Jobs"));
    m_list->setHeaderLabels({tr("Kernel"), tr("Device"), tr("Progress"), tr("Status")});
    makeFlat(*m_list);
    for (int column = 0; column + 1 < m_list->columnCount(); ++column) {
        m_list->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    }

    auto* bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextOnly);
    bar->addAction(addJobs);
    m_pause = bar->addAction(tr("Pause Job"), this, [this] { chosenJob()->setPaused(true); });
    m_stop = bar->addAction(tr("Stop Job"), this, [this] { chosenJob()->stop(); });
    m_resume = bar->addAction(tr("Resume"), this, [this] {
        QueuedJob& job = *chosenJob();
        job.hasEnded() ? job.resume() : job.setPaused(false);
    });
    m_show = bar->addAction(tr("Show Results"), this, [this] { emit showWanted(*chosenJob()); });
    bar->addAction(tr("Clear Ended"), &queue, &JobQueue::removeEnded);
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addWidget(bar);
    layout->addWidget(m_list);

    connect(m_list, &QTreeWidget::itemActivated, m_show, &QAction::trigger);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &JobsView::enableActions);
    connect(&queue, &JobQueue::changed, this, &JobsView::refresh);
    enableActions();
}

QueuedJob* JobsView::chosenJob() const {
    const int line = m_list->currentIndex().row();
    return line >= 0 && line < std::ssize(m_queue.jobs()) ? m_queue.jobs()[line].get() : nullptr;
}

void JobsView::refresh() {
    setLineCount(*m_list, static_cast<int>(m_queue.jobs().size()));
    for (int line = 0; line < m_list->topLevelItemCount(); ++line) {
        const QueuedJob& job = *m_queue.jobs()[line];
        QTreeWidgetItem& item = *m_list->topLevelItem(line);
        item.setText(0, job.title());
        item.setText(1, job.devices().empty() && job.usesDevices()
                            ? tr("automatic")
                            : QString::fromStdString(join(job.devices(), "+")));
        item.setText(2, stateOf(job));
        item.setText(3, job.status().section('\n', 0, 0));
        item.setToolTip(3, asTooltip(job.status()));
    }
    if (chosenJob() == nullptr) m_list->setCurrentItem(m_list->topLevelItem(0));
    enableActions();
}

void JobsView::enableActions() {
    const QueuedJob* job = chosenJob();
    const auto isIn = [job](QueuedJob::State state) {
        return job != nullptr && job->state() == state;
    };
    m_pause->setEnabled(isIn(QueuedJob::State::Running));
    m_stop->setEnabled(job != nullptr && job->canStop());
    m_resume->setEnabled(isIn(QueuedJob::State::Paused) || isIn(QueuedJob::State::Stopped));
    m_show->setEnabled(job != nullptr && job->hasResults());
}

}  // namespace hone
