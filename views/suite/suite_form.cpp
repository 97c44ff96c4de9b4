#include "views/suite/suite_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QSpinBox>

#include "views/common/data_folder.h"
#include "views/common/plain_text.h"
#include "views/common/typed_path.h"
#include "views/suite/name_chooser.h"

namespace hone {
namespace {

/// Between commas or blanks.
std::vector<double> positiveNumbersIn(const QLineEdit& field, bool whole) {
    constexpr double largest = 1e15;
    std::vector<double> numbers;
    for (const QString& word :
         field.text().split(QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts)) {
        const double number = numbers.emplace_back(QString(word).remove('_').toDouble());
        if (number > 0 && number < largest && (!whole || number == std::floor(number))) continue;
        const QString fault =
            whole ? SuiteForm::tr("%1: '%2' is not a whole number from 1 to below 1e15.")
                  : SuiteForm::tr("%1: '%2' is not a number above 0 and below 1e15.");
        throw InputError(fault.arg(field.accessibleName(), word).toStdString());
    }
    return numbers;
}

QSpinBox* makeCount(int least, int value, const QString& atLeast = {}) {
    auto* box = new QSpinBox;
    box->setRange(least, 1'000'000'000);
    box->setValue(value);
    box->setSpecialValueText(atLeast);
    return box;
}

}  // namespace

SuiteForm::SuiteForm()
    : m_suite(new QComboBox),
      m_names(new NameChooser),
      m_devices(new QListWidget),
      m_share(new QCheckBox(tr("Share among them"))),
      m_sizes(new QLineEdit),
      m_sizeFactors(new QLineEdit),
      m_reps(makeCount(0, 0, tr("Each kernel's own"))),
      m_passes(makeCount(0, 0, tr("Until steady"))),
      m_warmUps(makeCount(0, static_cast<int>(SuiteOptions().warmUps))),
      m_graphs(new QCheckBox(tr("Launch as graphs"))),
      m_tune(new QCheckBox(tr("Tune first"))),
      m_budget(makeCount(0, 0, tr("As in the project"))),
      m_label(new QLineEdit),
      m_database(new QLineEdit) {
    m_suite->addItem(tr("Built-in"), QString());
    m_suite->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_devices->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_sizes->setPlaceholderText(tr("Each kernel's own, or 1e5, 1e6"));
    m_sizeFactors->setPlaceholderText(tr("Such as 0.1, 1, 10"));
    m_graphs->setChecked(SuiteSelection().graphs);
    m_budget->setEnabled(false);
    m_names->setMinimumHeight(10 * fontMetrics().height());
    layOut();
    offerDevices({});
    chooseSuite();

    connect(m_suite, &QComboBox::currentIndexChanged, this, &SuiteForm::chooseSuite);
    connect(m_database, &QLineEdit::editingFinished, this, &SuiteForm::databaseChanged);
    connect(m_tune, &QCheckBox::toggled, m_budget, &QWidget::setEnabled);
    connect(m_names, &NameChooser::choiceChanged, this, &SuiteForm::selectionChanged);
    connect(m_devices, &QListWidget::itemChanged, this, [this] {
        m_hasChosenDevices = true;
        m_share->setEnabled(devices().size() > 1);
        emit selectionChanged();
    });
    connect(m_reps, &QSpinBox::valueChanged, this, &SuiteForm::selectionChanged);
    for (QLineEdit* field : {m_sizes, m_sizeFactors})
        connect(field, &QLineEdit::textChanged, this, &SuiteForm::selectionChanged);
}

void SuiteForm::layOut() {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto* form = new QFormLayout;
    const auto addRow = [&form](const QString& label, QWidget* field, const QString& tip) {
        field->setAccessibleName(label);
        field->setToolTip(tip);
        form->addRow(qobject_cast<QCheckBox*>(field) != nullptr ? QString() : label, field);
    };
    layout->addLayout(form);
    addRow(tr("Suite"), m_suite, tr("Any project is a suite. It is read from its saved files."));
    layout->addWidget(m_names, 1);
    layout->addLayout(form = new QFormLayout);
    form->setVerticalSpacing(3);
    addRow(tr("Devices"), m_devices, tr("Each runs the variants in its languages."));
    addRow(m_share->text(), m_share,
           tr("The devices are identical, and each variant runs on only one of them."));
    addRow(tr("Sizes"), m_sizes, tr("Several give a scaling run."));
    addRow(tr("Size factors"), m_sizeFactors,
           tr("Of each kernel's own size. Several give a scaling run."));
    addRow(tr("Reps"), m_reps, tr("Runs of the kernel, one after another, in one pass."));
    addRow(tr("Passes"), m_passes, tr("Timed passes, which give the time and its spread."));
    addRow(tr("Warm-up"), m_warmUps, tr("Passes before those, which are dropped."));
    addRow(m_graphs->text(), m_graphs, tr("Where the device has launch graphs."));
    addRow(
        m_tune->text(), m_tune,
        tr("Search each variant that has a choice. Otherwise the best known configuration runs."));
    addRow(tr("Configurations"), m_budget, tr("The most to try for each variant."));
    addRow(tr("Label"), m_label, tr("Names the run among the stored ones."));
    addRow(tr("Database"), m_database, {});
}

void SuiteForm::offerProject(const std::filesystem::path& project) {
    const QString file = QString::fromStdString(project);
    if (m_suite->itemData(1).toString() == file) return;
    m_suite->removeItem(1);
    if (!file.isEmpty())
        m_suite->addItem(tr("%1, as saved").arg(QString::fromStdString(project.filename())), file);
}

void SuiteForm::offerKernels(std::span<const SuiteKernel> kernels) {
    m_names->offer(kernels);
}

void SuiteForm::offerDevices(std::vector<DeviceInfo> devices) {
    const std::vector<DeviceInfo> before = this->devices();
    m_offered = std::move(devices);
    const auto preferred = std::ranges::min_element(m_offered, {}, &DeviceInfo::isCpu);
    m_devices->clear();
    for (const DeviceInfo& device : m_offered) {
        auto* item = new QListWidgetItem(QString::fromStdString(device.id + "  " + device.name));
        const bool ticked = m_hasChosenDevices
                                ? std::ranges::count(before, device.id, &DeviceInfo::id) > 0
                                : &device == &*preferred;
        item->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
        m_devices->addItem(item);
    }
    m_share->setEnabled(this->devices().size() > 1);
    m_devices->setFixedHeight(std::clamp(m_devices->count(), 1, 4) * (fontMetrics().height() + 4) +
                              4);
    emit selectionChanged();
}

void SuiteForm::setDatabase(const std::filesystem::path& file) {
    m_database->setText(QString::fromStdString(file));
    emit databaseChanged();
}

void SuiteForm::chooseSuite() {
    // A desktop's programs start in no folder of the user's choosing.
    const std::filesystem::path usual = defaultDatabase(SuiteSelection{projects()});
    m_database->setPlaceholderText(
        QString::fromStdString(projects().empty() ? dataFolder() / usual : usual));
    m_database->setToolTip(asTooltip(tr("Where suite runs are stored and read. If empty:\n%1")
                                         .arg(m_database->placeholderText())));
    // They are another suite's.
    m_names->offer({});
    emit projectsChanged();
    emit databaseChanged();
}

std::vector<std::filesystem::path> SuiteForm::projects() const {
    if (m_suite->currentIndex() <= 0) return {};
    return {m_suite->currentData().toString().toStdString()};
}

std::filesystem::path SuiteForm::database() const {
    const QString typed = m_database->text().trimmed();
    return typedPath(typed.isEmpty() ? m_database->placeholderText() : typed);
}

std::vector<DeviceInfo> SuiteForm::devices() const {
    std::vector<DeviceInfo> ticked;
    for (int line = 0; line < m_devices->count(); ++line) {
        if (m_devices->item(line)->checkState() == Qt::Checked) ticked.push_back(m_offered[line]);
    }
    return ticked;
}

SuiteSelection SuiteForm::selection() const {
    SuiteSelection chosen{.projects = projects(),
                          .include = m_names->included(),
                          .exclude = m_names->excluded(),
                          .sizeFactors = positiveNumbersIn(*m_sizeFactors, false),
                          .graphs = m_graphs->isChecked()};
    for (const double size : positiveNumbersIn(*m_sizes, true))
        chosen.sizes.push_back(static_cast<std::int64_t>(size));
    if (m_reps->value() > 0) chosen.reps = m_reps->value();
    return chosen;
}

SuiteOptions SuiteForm::options() const {
    SuiteOptions chosen{.share = m_share->isEnabled() && m_share->isChecked(),
                        .database = database(),
                        .label = m_label->text().toStdString(),
                        .warmUps = static_cast<unsigned>(m_warmUps->value())};
    for (const DeviceInfo& device : devices()) chosen.devices.push_back(device.id);
    if (chosen.devices.empty()) throw InputError(tr("Tick at least one device.").toStdString());
    if (m_passes->value() > 0) chosen.passes = m_passes->value();
    if (m_tune->isChecked()) chosen.tuning.emplace();
    if (chosen.tuning && m_budget->value() > 0) chosen.tuning->budget = m_budget->value();
    return chosen;
}

}  // namespace hone
