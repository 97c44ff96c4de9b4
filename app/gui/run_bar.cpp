#include "app/gui/run_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSettings>
#include <QStandardItemModel>

#include "app/gui/devices.h"
#include "app/gui/job_dialog.h"
#include "views/common/plain_text.h"

namespace hone {
namespace {

constexpr const char* clockChangesSetting = "devices/allowClockChanges";
/// The device on another machine that the first entry stands for.
constexpr int automaticRole = Qt::UserRole + 1;

}  // namespace

RunBar::RunBar(OpenProject& project, JobQueue& queue, const Devices& devices)
    : m_project(project),
      m_queue(queue),
      m_found(devices),
      m_devices(new QComboBox),
      m_kernels(new QComboBox) {
    setObjectName("runBar");
    setWindowTitle(tr("Run"));
    setMovable(false);
    toggleViewAction()->setVisible(false);
    setIconSize({16, 16});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    m_run = addAction(QIcon(":/icons/run.svg"), tr("&Run"), Qt::Key_F5, this,
                      [this] { enqueue({.tune = {.device = device()}}); });
    m_run->setToolTip(tr("Tune the kernel as it stands in the editor (F5)"));
    m_addJobs =
        addAction(QIcon(":/icons/queue.svg"), tr("&Queue…"), Qt::CTRL | Qt::Key_F5, this, [this] {
            if (m_dialog == nullptr) {
                m_dialog = new JobDialog(window());
                connect(m_dialog, &JobDialog::requested, this, &RunBar::enqueue);
            }
            m_dialog->ask(m_project.reading(), m_found.inventory());
        });
    m_addJobs->setIconText(tr("Queue…"));
    m_addJobs->setToolTip(
        tr("Tune on several devices, with another strategy or budget, or over sizes (Ctrl+F5)"));
    m_pause = addAction(QIcon(":/icons/pause.svg"), tr("&Pause"), Qt::Key_F6, &queue,
                        &JobQueue::setAllPaused);
    m_pause->setCheckable(true);
    m_pause->setToolTip(tr("Start no new work until pressed again (F6)"));
    m_stop = addAction(QIcon(":/icons/stop.svg"), tr("&Stop"), Qt::SHIFT | Qt::Key_F5, &queue,
                       &JobQueue::stopAll);
    m_stop->setToolTip(tr("Stop every job and keep the results; Run goes on from here (Shift+F5)"));
    m_endOfCommands = addSeparator();
    addChoice(tr("Device"), m_devices);
    m_kernelChoice = addChoice(tr("Kernel"), m_kernels);
    addSeparator();
    m_energy = addAction(tr("Measure &Energy"));
    m_energy->setIconText(tr("Energy"));
    m_energy->setToolTip(tr("Also measure the energy of the best results in the next runs"));
    m_counters = addAction(tr("Read &Counters"));
    m_counters->setIconText(tr("Counters"));
    m_counters->setToolTip(
        tr("Also read the hardware counters that fit one pass in the next runs"));
    m_allowClockChanges = new QAction(tr("Allow Cloc&k Changes"), this);
    for (QAction* action : settingActions()) action->setCheckable(true);
    m_allowClockChanges->setChecked(QSettings().value(clockChangesSetting, false).toBool());
    connect(m_allowClockChanges, &QAction::toggled, this,
            [](bool allowed) { QSettings().setValue(clockChangesSetting, allowed); });
    m_devices->addItem(tr("Automatic"), QString());
    m_devices->setToolTip(tr("Automatic takes the first GPU that runs this kernel, else a CPU"));

    connect(m_kernels, &QComboBox::textActivated, this,
            [this](const QString& kernel) { m_project.chooseKernel(kernel.toStdString()); });
    connect(m_devices, &QComboBox::currentIndexChanged, this, &RunBar::announceDevice);
    connect(&queue, &JobQueue::changed, this, &RunBar::enableControls);
    connect(&devices, &Devices::changed, this, &RunBar::listDevices);
    connect(&project, &OpenProject::changed, this, [this] {
        showKernels();
        showDevices();
        enableControls();
    });
    showKernels();
    enableControls();
}

void RunBar::setInSight(bool inSight) {
    setVisible(inSight);
    enableControls();
}

void RunBar::addTrailing(const QList<QAction*>& trailing) {
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(spacer);
    addActions(trailing);
}

QAction* RunBar::addChoice(const QString& label, QComboBox* box) {
    box->setAccessibleName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(22 * fontMetrics().height());
    auto* choice = new QWidget;
    auto* layout = new QHBoxLayout(choice);
    layout->setContentsMargins(8, 0, 0, 0);
    layout->addWidget(makePlainLabel(label));
    layout->addWidget(box);
    choice->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    return addWidget(choice);
}

std::string RunBar::device() const {
    return m_devices->currentData(m_devices->currentIndex() == 0 ? automaticRole : Qt::UserRole)
        .toString()
        .toStdString();
}

void RunBar::enqueue(JobRequest request) {
    emit aboutToQueue();
    request.project = m_project.reading().file;
    request.load = m_project.loadOptions();
    request.load.energy = m_energy->isChecked();
    if (m_counters->isChecked()) request.load.counters.emplace();
    request.tune.allowClockChanges = allowsClockChanges();
    m_queue.add(std::make_unique<TuneJob>(std::move(request)));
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

void RunBar::listDevices() {
    {
        const QSignalBlocker quiet(m_devices);
        const QVariant chosen = m_devices->currentData();
        while (m_devices->count() > 1) m_devices->removeItem(1);
        for (const DeviceInfo& each : m_found.inventory().devices)
            m_devices->addItem(Devices::titleOf(each), QString::fromStdString(each.id));
        for (const Devices::Place& place : m_found.places()) {
            if (place.name.empty() || !place.inventory.devices.empty()) continue;
            m_devices->addItem((place.isBeingAsked ? tr("%1  looking…") : tr("%1  not reached"))
                                   .arg(QString::fromStdString(place.name)));
            QStandardItem* entry =
                qobject_cast<QStandardItemModel*>(m_devices->model())->item(m_devices->count() - 1);
            entry->setEnabled(false);
            if (!place.fault.isEmpty()) entry->setToolTip(asTooltip(place.fault));
        }
        m_devices->setCurrentIndex(std::max(0, m_devices->findData(chosen)));
    }
    showDevices();
}

void RunBar::showDevices() {
    const std::optional<Language> language = m_project.reading().language;
    const auto* entries = qobject_cast<QStandardItemModel*>(m_devices->model());
    int entry = 0;
    for (const DeviceInfo& each : m_found.inventory().devices) {
        const bool suits = !language || runsOn(*language, each.api);
        entries->item(++entry)->setEnabled(suits);
        if (!suits && entry == m_devices->currentIndex()) m_devices->setCurrentIndex(0);
    }
    // A project that cannot be parsed at the moment keeps its device.
    if (language || !m_project.isOpen()) {
        const QString elsewhere = QString::fromStdString(
            language ? automaticElsewhere(m_found.inventory(), *language) : "");
        m_devices->setItemText(
            0, elsewhere.isEmpty() ? tr("Automatic") : tr("Automatic (%1)").arg(elsewhere));
        m_devices->setItemData(0, elsewhere, automaticRole);
    }
    announceDevice();
}

void RunBar::announceDevice() {
    if (std::exchange(m_announced, device()) != device()) emit deviceChosen(m_announced);
}

void RunBar::enableControls() {
    const TuneJob* ownJob = m_queue.find<TuneJob>([this](const TuneJob& job) {
        return !job.hasEnded() && job.request().project == m_project.reading().file &&
               job.request().load.kernel == m_project.reading().kernel;
    });
    const QueuedJob* running =
        m_queue.find([](const QueuedJob& job) { return job.state() == QueuedJob::State::Running; });
    const bool canQueue = m_project.isOpen() && !isHidden();
    m_run->setEnabled(canQueue && ownJob == nullptr);
    m_addJobs->setEnabled(canQueue);
    m_devices->setEnabled(m_project.isOpen());
    m_pause->setEnabled(m_queue.find(&QueuedJob::canPause) != nullptr);
    m_pause->setChecked(m_pause->isEnabled() && running == nullptr);
    m_stop->setEnabled(m_queue.find(&QueuedJob::canStop) != nullptr);
}

}  // namespace hone
