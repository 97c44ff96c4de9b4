#pragma once

#include <QAction>
#include <QToolBar>

#include "app/gui/job_queue.h"
#include "app/gui/open_project.h"
#include "app/gui/tune_job.h"

class QComboBox;

namespace hone {

class Devices;
class JobDialog;

/// Run, Queue, Pause and Stop, with the choice of kernel, device and what to measure.
class RunBar : public QToolBar {
    Q_OBJECT

public:
    RunBar(OpenProject& project, JobQueue& queue, const Devices& devices);

    [[nodiscard]] QList<QAction*> runActions() const { return {m_run, m_addJobs, m_pause, m_stop}; }
    [[nodiscard]] QAction* addJobsAction() const { return m_addJobs; }
    /// What holds for every job from now on: energy, counters and clock changes.
    [[nodiscard]] QList<QAction*> settingActions() const {
        return {m_energy, m_counters, m_allowClockChanges};
    }
    [[nodiscard]] bool allowsClockChanges() const { return m_allowClockChanges->isChecked(); }
    /// Puts an action beside Stop.
    void addBesideStop(QAction* action) { insertAction(m_endOfCommands, action); }
    /// Out of sight, it starts no job.
    void setInSight(bool inSight);
    /// Puts actions at the far end.
    void addTrailing(const QList<QAction*>& trailing);

signals:
    /// The last moment to change the text that a job will get.
    void aboutToQueue();
    /// Empty where Automatic leaves the choice among this machine's devices to the core.
    void deviceChosen(const std::string& device);

private:
    QAction* addChoice(const QString& label, QComboBox* box);
    [[nodiscard]] std::string device() const;
    void enqueue(JobRequest request);
    void showKernels();
    void listDevices();
    void showDevices();
    void announceDevice();
    void enableControls();

    OpenProject& m_project;
    JobQueue& m_queue;
    const Devices& m_found;
    /// What deviceChosen() last said.
    std::string m_announced;
    QAction* m_run;
    QAction* m_addJobs;
    QAction* m_pause;
    QAction* m_stop;
    QAction* m_endOfCommands;
    QAction* m_energy;
    QAction* m_counters;
    QAction* m_allowClockChanges;
    QComboBox* m_devices;
    QComboBox* m_kernels;
    QAction* m_kernelChoice;
    JobDialog* m_dialog = nullptr;
};

}  // namespace hone
