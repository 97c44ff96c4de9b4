#include "app/gui/run_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QStandardItemModel>

#include "core/schedule/inspect.h"
#include "views/common/plain_text.h"

namespace hone {

RunBar::RunBar(OpenProject& project, TuneRunner& runner)
    : m_project(project),
      m_runner(runner),
      m_devices(new QComboBox),
      m_kernels(new QComboBox),
      m_listing([this](const QString& message) { emit noted(message); }) {
    setObjectName("runBar");
    setWindowTitle(tr("Run"));
    setMovable(false);
    toggleViewAction()->setVisible(false);
    setIconSize({16, 16});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    m_run = addAction(QIcon(":/icons/run.svg"), tr("&Run"), Qt::Key_F5, this, &RunBar::run);
    m_run->setToolTip(tr("Tune the kernel as it stands in the editor (F5)"));
    m_pause = addAction(QIcon(":/icons/pause.svg"), tr("&Pause"), Qt::Key_F6, &runner,
                        &TuneRunner::setPaused);
    m_pause->setCheckable(true);
    m_pause->setToolTip(tr("Start no new work until pressed again (F6)"));
    m_stop = addAction(QIcon(":/icons/stop.svg"), tr("&Stop"), Qt::SHIFT | Qt::Key_F5, &runner,
                       &TuneRunner::stop);
    m_stop->setToolTip(tr("Stop and keep the results; Run goes on from here (Shift+F5)"));
    addSeparator();
    addChoice(tr("Device"), m_devices);
    m_kernelChoice = addChoice(tr("Kernel"), m_kernels);
    m_devices->addItem(tr("Automatic"), QString());
    m_devices->setToolTip(tr("Automatic takes the first GPU that runs this kernel, else a CPU"));

    connect(m_kernels, &QComboBox::textActivated, this,
            [this](const QString& kernel) { m_project.chooseKernel(kernel.toStdString()); });
    connect(&runner, &TuneRunner::stateChanged, this, &RunBar::enableControls);
    connect(&project, &OpenProject::changed, this, [this] {
        showKernels();
        showDevices();
        enableControls();
    });
    showKernels();
    enableControls();
    m_listing.start(listDevices, [this](Inventory found) { setInventory(std::move(found)); });
}

QAction* RunBar::addChoice(const QString& label, QComboBox* box) {
    box->setAccessibleName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* choice = new QWidget;
    auto* layout = new QHBoxLayout(choice);
    layout->setContentsMargins(8, 0, 0, 0);
    layout->addWidget(makePlainLabel(label));
    layout->addWidget(box);
    choice->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    return addWidget(choice);
}

void RunBar::run() {
    m_runner.start({m_project.reading().file,
                    m_project.loadOptions(),
                    {.device = m_devices->currentData().toString().toStdString()}});
}

void RunBar::setInventory(Inventory inventory) {
    m_inventory = std::move(inventory);
    for (const DeviceInfo& device : m_inventory.devices) {
        m_devices->addItem(QString::fromStdString(device.id + "  " + device.name),
                           QString::fromStdString(device.id));
    }
    for (const std::string& missing : m_inventory.missing) {
        emit noted(QString::fromStdString(missing));
    }
    showDevices();
}

void RunBar::showKernels() {
    const OpenProject::Reading& reading = m_project.reading();
    // A project that cannot be parsed at the moment keeps its list.
    if (reading.kernels.empty() && !reading.kernel.empty()) return;
    m_kernels->clear();
    for (const std::string& name : reading.kernels)
        m_kernels->addItem(QString::fromStdString(name));
    m_kernels->setCurrentText(QString::fromStdString(reading.kernel));
    m_kernelChoice->setVisible(reading.kernels.size() > 1);
}

void RunBar::showDevices() {
    const std::optional<Language> language = m_project.reading().language;
    const auto* entries = qobject_cast<QStandardItemModel*>(m_devices->model());
    int entry = 0;
    for (const DeviceInfo& device : m_inventory.devices) {
        const bool suits = !language || device.language == *language;
        entries->item(++entry)->setEnabled(suits);
        if (!suits && entry == m_devices->currentIndex()) m_devices->setCurrentIndex(0);
    }
}

void RunBar::enableControls() {
    using State = TuneRunner::State;
    const State state = m_runner.state();
    const bool underWay = state == State::Running || state == State::Paused;
    m_run->setEnabled(state == State::Idle && m_project.isOpen());
    m_pause->setEnabled(underWay);
    m_pause->setChecked(state == State::Paused);
    m_stop->setEnabled(underWay);
    m_devices->setEnabled(state == State::Idle);
    m_kernels->setEnabled(state == State::Idle);
}

}  // namespace hone
