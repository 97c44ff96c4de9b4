#pragma once

#include <QPointer>
#include <QSplitter>
#include <QTimer>
#include <filesystem>

#include "views/common/background_job.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace hone {

class Devices;
class JobQueue;
class SheetView;
class SuiteForm;
class SuiteJob;
class SuiteResults;

/// Plans and queues suite runs, and shows the stored ones.
class SuitePage : public QSplitter {
    Q_OBJECT

public:
    SuitePage(JobQueue& queue, const Devices& devices);
    ~SuitePage() override;

    /// The open project, as the other choice to the built-in suite; empty for none.
    void offerProject(const std::filesystem::path& project);
    /// Shows its newest suite run, and stores further ones there.
    void showDatabase(const std::filesystem::path& file);

signals:
    void leaveWanted();
    void done(const QString& message);
    void failed(const QString& message);

private:
    QWidget* makeSide();
    void listKernels();
    void plan();
    void readRuns();
    void run();
    void showJob();

    JobQueue& m_queue;
    /// The latest; null once it has been cleared from the queue.
    QPointer<SuiteJob> m_job;
    SuiteForm* m_form;
    SheetView* m_plan;
    SuiteResults* m_results;
    QPushButton* m_run;
    QPushButton* m_stop;
    QProgressBar* m_progress;
    QLabel* m_status;
    /// Reading after each result would take the processor from a CPU's kernels.
    QTimer m_readSoon;
    BackgroundJob m_listing;
    BackgroundJob m_planning;
    BackgroundJob m_reading;
};

}  // namespace hone
