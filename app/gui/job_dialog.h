#pragma once

#include <QDialog>

#include "app/gui/open_project.h"
#include "app/gui/tune_job.h"
#include "core/measure/device_info.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace hone {

/// Asks for the devices, strategy, budgets and sweep of new jobs. It keeps what was entered.
class JobDialog : public QDialog {
    Q_OBJECT

public:
    explicit JobDialog(QWidget* parent);

    void ask(const OpenProject::Reading& project, const Inventory& inventory);
    /// Stays open, and says why, if an entry is faulty.
    void accept() override;

signals:
    /// Once for each device or shared search, without the project.
    void requested(const hone::JobRequest& request);

private:
    /// Throws InputError.
    [[nodiscard]] std::vector<JobRequest> requests() const;

    QListWidget* m_devices;
    QCheckBox* m_share;
    QComboBox* m_strategy;
    QSpinBox* m_budget;
    QLineEdit* m_time;
    QLineEdit* m_label;
    QComboBox* m_constant;
    QLineEdit* m_values;
    QCheckBox* m_fresh;
    QLabel* m_fault;
};

}  // namespace hone
