#include "app/gui/job_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSet>
#include <QSpinBox>

#include "app/gui/devices.h"
#include "core/search/strategy.h"
#include "views/common/plain_text.h"

namespace hone {
namespace {

/// Equal for identical devices.
constexpr int modelRole = Qt::UserRole + 1;

}  // namespace

JobDialog::JobDialog(QWidget* parent)
    : QDialog(parent),
      m_devices(new QListWidget),
      m_share(new QCheckBox(tr("S&hare one search among identical devices"))),
      m_strategy(new QComboBox),
      m_budget(new QSpinBox),
      m_time(new QLineEdit),
      m_label(new QLineEdit),
      m_constant(new QComboBox),
      m_values(new QLineEdit),
      m_fresh(new QCheckBox(tr("&Measure again what earlier runs have measured"))),
      m_fault(makePlainLabel()) {
    setWindowTitle(tr("Queue Jobs"));
    setMinimumWidth(40 * fontMetrics().height());
    const QString unset = tr("As in the project");
    m_devices->setMaximumHeight(9 * fontMetrics().height());
    m_devices->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_strategy->addItem(unset);
    for (const std::string& name : strategyNames())
        m_strategy->addItem(QString::fromStdString(name));
    m_budget->setRange(0, INT_MAX);
    m_budget->setSpecialValueText(unset);
    m_time->setPlaceholderText(tr("As in the project, or such as 90s or 5m"));
    m_label->setPlaceholderText(tr("Names the run in History"));
    m_values->setPlaceholderText(tr("Such as [2**k for k in range(16, 25, 2)]"));
    m_fault->setAccessibleName(tr("Fault"));
    m_fault->setWordWrap(true);

    auto* form = new QFormLayout(this);
    const auto addRow = [form](const QString& label, QWidget* field) {
        field->setAccessibleName(QString(label).remove('&'));
        form->addRow(label, field);
    };
    addRow(tr("&Devices"), m_devices);
    m_share->setAccessibleName(tr("Share one search"));
    m_share->setToolTip(
        tr("Each tries a part of the configurations, and one runs the final round."));
    form->addRow(QString(), m_share);
    addRow(tr("&Strategy"), m_strategy);
    addRow(tr("Most &configurations"), m_budget);
    addRow(tr("Most &time"), m_time);
    addRow(tr("&Label"), m_label);
    addRow(tr("S&weep over"), m_constant);
    addRow(tr("&Values"), m_values);
    form->addRow(QString(), m_fresh);
    form->addRow(m_fault);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Queue"));
    form->addRow(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &JobDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_constant, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_values->setEnabled(index > 0);
        // A sweep labels its runs with their sizes.
        m_label->setEnabled(index <= 0);
    });
}

void JobDialog::ask(const OpenProject::Reading& project, const Inventory& inventory) {
    QStringList unticked;
    for (int line = 0; line < m_devices->count(); ++line) {
        if (m_devices->item(line)->checkState() != Qt::Checked)
            unticked << m_devices->item(line)->text();
    }
    m_devices->clear();
    QSet<QString> models;
    for (const DeviceInfo& device : inventory.devices) {
        if (project.language && !runsOn(*project.language, device.api)) continue;
        auto* item = new QListWidgetItem(Devices::titleOf(device), m_devices);
        item->setData(Qt::UserRole, QString::fromStdString(device.id));
        item->setData(modelRole, QString::number(static_cast<int>(device.api)) +
                                     QString::fromStdString(device.name + device.driver));
        models << item->data(modelRole).toString();
        item->setCheckState(unticked.contains(item->text()) ? Qt::Unchecked : Qt::Checked);
    }
    m_share->setEnabled(models.size() < m_devices->count());
    if (!m_share->isEnabled()) m_share->setChecked(false);
    const QString swept = m_constant->currentText();
    m_constant->clear();
    m_constant->addItem(tr("No constant"));
    for (const std::string& name : project.constants)
        m_constant->addItem(QString::fromStdString(name));
    m_constant->setCurrentText(swept);
    m_fault->setText(m_devices->count() == 0 ? tr("No device runs this kernel.") : QString());
    open();
}

void JobDialog::accept() {
    try {
        for (const JobRequest& request : requests()) emit requested(request);
        QDialog::accept();
    } catch (const InputError& problem) {
        m_fault->setText(QString::fromStdString(problem.cause()));
    }
}

std::vector<JobRequest> JobDialog::requests() const {
    JobRequest request{.tune = {.reuse = !m_fresh->isChecked()}};
    if (m_strategy->currentIndex() > 0)
        request.tune.strategy = m_strategy->currentText().toStdString();
    if (m_budget->value() > 0) request.tune.budget = m_budget->value();
    if (const QString time = m_time->text().trimmed(); !time.isEmpty()) {
        request.tune.timeBudget = parseDuration(time.toStdString());
    }
    if (m_constant->currentIndex() > 0) {
        request.sweptConstant = m_constant->currentText().toStdString();
        request.sweptValues = m_values->text().toStdString();
        Expression(request.sweptValues).requireNames({});
    } else {
        request.tune.label = m_label->text().toStdString();
    }

    std::vector<JobRequest> all;
    QStringList models;
    for (int line = 0; line < m_devices->count(); ++line) {
        const QListWidgetItem& item = *m_devices->item(line);
        request.tune.device = item.data(Qt::UserRole).toString().toStdString();
        if (item.checkState() != Qt::Checked) continue;
        const QString model = item.data(modelRole).toString();
        if (m_share->isChecked() && models.contains(model)) {
            all[models.indexOf(model)].tune.sharedWith.push_back(request.tune.device);
        } else {
            all.push_back(request);
            models << model;
        }
    }
    if (all.empty()) throw InputError(tr("Tick at least one device.").toStdString());
    if (m_share->isChecked() && std::ranges::all_of(all, [](const JobRequest& each) {
            return each.tune.sharedWith.empty();
        }))
        throw InputError(
            tr("To share a search, tick at least two identical devices.").toStdString());
    return all;
}

}  // namespace hone
