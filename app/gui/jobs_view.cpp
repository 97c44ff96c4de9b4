#include "app/gui/jobs_view.h"

#include <QHeaderView>
#include <QToolBar>
#include <QVBoxLayout>

#include "views/common/lists.h"
#include "views/common/plain_text.h"

namespace hone {
namespace {

QString stateOf(const TuneJob& job) {
    switch (job.state()) {
    case TuneJob::State::Loading:
    case TuneJob::State::Waiting:
        return JobsView::tr("queued");
    case TuneJob::State::Stopped:
        return JobsView::tr("stopped");
    case TuneJob::State::Finished:
        return JobsView::tr("finished");
    case TuneJob::State::Failed:
        return JobsView::tr("failed");
    default:
        return QString("%1%").arg(static_cast<int>(100 * job.progress()));
    }
}

QString nameOfJob(const JobRequest& request) {
    std::string name = request.load.kernel;
    if (name.empty()) name = request.project.filename();
    if (!request.tune.label.empty()) name += ", " + request.tune.label;
    if (!request.sweptConstant.empty()) name += " over " + request.sweptConstant;
    return QString::fromStdString(name);
}

}  // namespace

JobsView::JobsView(JobQueue& queue, QAction* addJobs) : m_queue(queue), m_list(new QTreeWidget) {
    setWindowTitle(tr("Jobs"));
    m_list->setAccessibleName(tr("Jobs"));
    m_list->setHeaderLabels({tr("Kernel"), tr("Device"), tr("Progress"), tr("Status")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFrameShape(QFrame::NoFrame);
    for (int column = 0; column + 1 < m_list->columnCount(); ++column) {
        m_list->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    }

    auto* bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextOnly);
    bar->addAction(addJobs);
    m_pause = bar->addAction(tr("Pause Job"), this, [this] { chosenJob()->setPaused(true); });
    m_stop = bar->addAction(tr("Stop Job"), this, [this] { chosenJob()->stop(); });
    m_resume = bar->addAction(tr("Resume"), this, [this] {
        TuneJob& job = *chosenJob();
        job.hasEnded() ? job.resume() : job.setPaused(false);
    });
    m_show = bar->addAction(tr("Show Results"), this, [this] { emit showWanted(*chosenJob()); });
    bar->addAction(tr("Clear Ended"), &queue, &JobQueue::removeEnded);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_list);

    connect(m_list, &QTreeWidget::itemActivated, m_show, &QAction::trigger);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &JobsView::enableActions);
    connect(&queue, &JobQueue::changed, this, &JobsView::refresh);
    enableActions();
}

TuneJob* JobsView::chosenJob() const {
    const int line = m_list->currentIndex().row();
    return line >= 0 && line < std::ssize(m_queue.jobs()) ? m_queue.jobs()[line].get() : nullptr;
}

void JobsView::refresh() {
    setLineCount(*m_list, static_cast<int>(m_queue.jobs().size()));
    for (int line = 0; line < m_list->topLevelItemCount(); ++line) {
        const TuneJob& job = *m_queue.jobs()[line];
        QTreeWidgetItem& item = *m_list->topLevelItem(line);
        item.setText(0, nameOfJob(job.request()));
        item.setText(1,
                     job.device().empty() ? tr("automatic") : QString::fromStdString(job.device()));
        item.setText(2, stateOf(job));
        item.setText(3, job.status().section('\n', 0, 0));
        item.setToolTip(3, asTooltip(job.status()));
    }
    if (chosenJob() == nullptr) m_list->setCurrentItem(m_list->topLevelItem(0));
    enableActions();
}

void JobsView::enableActions() {
    const TuneJob* job = chosenJob();
    const auto isIn = [job](TuneJob::State state) {
        return job != nullptr && job->state() == state;
    };
    m_pause->setEnabled(isIn(TuneJob::State::Running));
    m_stop->setEnabled(job != nullptr && job->canStop());
    m_resume->setEnabled(isIn(TuneJob::State::Paused) || isIn(TuneJob::State::Stopped));
    m_show->setEnabled(job != nullptr && !job->results().run().uuid.empty());
}

}  // namespace hone
