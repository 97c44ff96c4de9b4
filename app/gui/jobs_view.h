#pragma once

#include <QWidget>

#include "app/gui/job_queue.h"

class QTreeWidget;

namespace hone {

/// The queue's jobs with their progress, to pause, stop, resume or show one.
class JobsView : public QWidget {
    Q_OBJECT

public:
    JobsView(JobQueue& queue, QAction* addJobs);

signals:
    void showWanted(const hone::QueuedJob& job);

private:
    [[nodiscard]] QueuedJob* chosenJob() const;
    void refresh();
    void enableActions();

    JobQueue& m_queue;
    QTreeWidget* m_list;
    QAction* m_pause;
    QAction* m_stop;
    QAction* m_resume;
    QAction* m_show;
};

}  // namespace hone
