#pragma once

#include <QWidget>

#include "core/measure/device_info.h"
#include "core/suite/run_suite.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace hone {

class NameChooser;

/// Asks what a suite run is to do, where, and how.
class SuiteForm : public QWidget {
    Q_OBJECT

public:
    SuiteForm();

    /// The open project, as the other choice to the built-in suite; empty for none.
    void offerProject(const std::filesystem::path& project);
    void offerKernels(std::span<const SuiteKernel> kernels);
    /// Ticks the first GPU, or else the first device, until the user has ticked any.
    void offerDevices(std::vector<DeviceInfo> devices);
    void setDatabase(const std::filesystem::path& file);

    /// Empty for the built-in suite.
    [[nodiscard]] std::vector<std::filesystem::path> projects() const;
    [[nodiscard]] std::filesystem::path database() const;
    [[nodiscard]] std::vector<DeviceInfo> devices() const;
    /// These throw InputError for a faulty entry.
    [[nodiscard]] SuiteSelection selection() const;
    [[nodiscard]] SuiteOptions options() const;

signals:
    void projectsChanged();
    void databaseChanged();
    /// Or the devices.
    void selectionChanged();

private:
    void layOut();
    void chooseSuite();

    std::vector<DeviceInfo> m_offered;
    QComboBox* m_suite;
    NameChooser* m_names;
    QListWidget* m_devices;
    bool m_hasChosenDevices = false;
    QCheckBox* m_share;
    QLineEdit* m_sizes;
    QLineEdit* m_sizeFactors;
    QSpinBox* m_reps;
    QSpinBox* m_passes;
    QSpinBox* m_warmUps;
    QCheckBox* m_graphs;
    QCheckBox* m_tune;
    QSpinBox* m_budget;
    QLineEdit* m_label;
    QLineEdit* m_database;
};

}  // namespace hone
