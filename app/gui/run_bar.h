#pragma once

#include <QToolBar>

#include "app/gui/open_project.h"
#include "app/gui/tune_runner.h"
#include "core/measure/device_info.h"

class QComboBox;

namespace hone {

/// Run, Pause and Stop, with the choice of kernel and device.
class RunBar : public QToolBar {
    Q_OBJECT

public:
    RunBar(OpenProject& project, TuneRunner& runner);

    [[nodiscard]] QList<QAction*> runActions() const { return {m_run, m_pause, m_stop}; }

signals:
    void noted(const QString& note);

private:
    QAction* addChoice(const QString& label, QComboBox* box);
    void run();
    void setInventory(Inventory inventory);
    void showKernels();
    void showDevices();
    void enableControls();

    OpenProject& m_project;
    TuneRunner& m_runner;
    Inventory m_inventory;
    QAction* m_run;
    QAction* m_pause;
    QAction* m_stop;
    QComboBox* m_devices;
    QComboBox* m_kernels;
    QAction* m_kernelChoice;
    BackgroundJob m_listing;
};

}  // namespace hone
