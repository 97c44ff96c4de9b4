#include "app/gui/suite_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>

#include "app/gui/devices.h"
#include "app/gui/job_queue.h"
#include "app/gui/suite_job.h"
#include "core/suite/suite_store.h"
#include "views/common/plain_text.h"
#include "views/suite/sheet_view.h"
#include "views/suite/suite_form.h"
#include "views/suite/suite_results.h"

namespace hone {

SuitePage::SuitePage(JobQueue& queue, const Devices& devices)
    : m_queue(queue),
      m_form(new SuiteForm),
      m_plan(new SheetView(tr("Suite plan"))),
      m_results(new SuiteResults(m_plan)),
      m_run(new QPushButton(QIcon(":/icons/run.svg"), tr("Run Suite"))),
      m_stop(new QPushButton(QIcon(":/icons/stop.svg"), tr("Stop"))),
      m_progress(new QProgressBar),
      m_status(makePlainLabel()),
      m_listing([this](const QString& message) { m_plan->showSheet({}, message); }),
      m_planning([this](const QString& message) { m_plan->showSheet({}, message); }),
      m_reading([this](const QString& message) {
          m_results->showRuns({}, {});
          m_status->setText(message);
      }) {
    setAccessibleName(tr("Suite page"));
    setChildrenCollapsible(false);
    // Out of sight, it must not keep the editor from shrinking.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    addWidget(makeSide());
    addWidget(m_results);
    setStretchFactor(1, 1);
    setSizes({25 * fontMetrics().height(), 1});
    m_readSoon.setSingleShot(true);

    connect(&m_readSoon, &QTimer::timeout, this, &SuitePage::readRuns);
    connect(m_form, &SuiteForm::projectsChanged, this, &SuitePage::listKernels);
    connect(m_form, &SuiteForm::selectionChanged, this, &SuitePage::plan);
    connect(m_form, &SuiteForm::databaseChanged, this, [this] {
        m_reading.cancel();
        readRuns();
    });
    connect(m_results, &SuiteResults::done, this, &SuitePage::done);
    connect(m_results, &SuiteResults::failed, this, &SuitePage::failed);
    connect(m_results, &SuiteResults::relabelled, this, &SuitePage::readRuns);
    const auto offerDevices = [this, &devices] {
        m_form->offerDevices(devices.inventory().devices);
    };
    connect(&devices, &Devices::changed, this, offerDevices);
    offerDevices();
    readRuns();
    showJob();
}

SuitePage::~SuitePage() {
    // A field reports its text as it loses the focus.
    m_form->disconnect(this);
}

QWidget* SuitePage::makeSide() {
    auto* leave = new QPushButton(tr("Back"));
    leave->setToolTip(tr("Leave this page; a run goes on (Ctrl+W)"));
    m_run->setShortcut(Qt::Key_F5);
    m_run->setToolTip(tr("Check and time what the plan lists (F5)"));
    m_stop->setToolTip(tr("Stop this run and keep its results"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_run);
    buttons->addWidget(m_stop);
    buttons->addStretch();
    buttons->addWidget(leave);
    for (QPushButton* button : {m_run, m_stop, leave}) button->setAccessibleName(button->text());
    connect(m_run, &QPushButton::clicked, this, &SuitePage::run);
    connect(m_stop, &QPushButton::clicked, this, [this] { m_job->stop(); });
    connect(leave, &QPushButton::clicked, this, &SuitePage::leaveWanted);

    m_progress->setAccessibleName(tr("Suite progress"));
    m_status->setAccessibleName(tr("Suite status"));
    m_status->setWordWrap(true);
    m_status->setAlignment(Qt::AlignTop);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setMinimumHeight(2 * fontMetrics().height());
    auto* scroll = new QScrollArea;
    scroll->setWidget(m_form);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->addLayout(buttons);
    layout->addWidget(scroll, 1);
    layout->addWidget(m_progress);
    layout->addWidget(m_status);
    return side;
}

void SuitePage::offerProject(const std::filesystem::path& project) {
    m_form->offerProject(project);
    // Its files may have changed.
    listKernels();
}

void SuitePage::showDatabase(const std::filesystem::path& file) {
    m_results->turnToNewest();
    m_form->setDatabase(file);
}

void SuitePage::listKernels() {
    m_listing.cancel();
    m_planning.cancel();
    m_listing.start([projects = m_form->projects()] { return listSuite(projects); },
                    [this](const std::vector<SuiteKernel>& kernels) {
                        m_form->offerKernels(kernels);
                        plan();
                    });
}

void SuitePage::plan() {
    m_planning.cancel();
    if (m_form->devices().empty())
        return m_plan->showSheet({}, tr("Tick a device to see what would run."));
    try {
        m_planning.start(
            [selection = m_form->selection(), devices = m_form->devices()] {
                return planSheet(loadSuite(selection), devices);
            },
            [this](Sheet sheet) {
                m_plan->showSheet(std::move(sheet),
                                  tr("None of the selected variants runs on a ticked device."));
            });
    } catch (const InputError& fault) {
        m_plan->showSheet({}, QString::fromUtf8(fault.what()));
    }
}

void SuitePage::readRuns() {
    m_readSoon.stop();
    m_reading.start(
        [file = m_form->database()] {
            return exists(file) ? readSuiteRuns(file) : std::vector<SuiteRun>();
        },
        [this, file = m_form->database()](std::vector<SuiteRun> runs) {
            m_results->showRuns(std::move(runs), file);
        });
}

void SuitePage::run() {
    std::unique_ptr<SuiteJob> job;
    try {
        job = std::make_unique<SuiteJob>(m_form->selection(), m_form->options());
    } catch (const InputError& fault) {
        return m_status->setText(QString::fromUtf8(fault.what()));
    }
    m_job = job.get();
    connect(m_job, &QueuedJob::changed, this, &SuitePage::showJob);
    connect(m_job, &QueuedJob::ended, this, &SuitePage::readRuns);
    connect(m_job, &SuiteJob::resultStored, this, [this](bool isFirst) {
        if (isFirst) m_results->turnToNewest();
        if (!m_readSoon.isActive()) m_readSoon.start(isFirst ? 0 : 500);
    });
    m_queue.add(std::move(job));
    showJob();
}

void SuitePage::showJob() {
    const bool busy = m_job != nullptr && !m_job->hasEnded();
    m_run->setEnabled(!busy);
    m_stop->setEnabled(busy && m_job->canStop());
    m_progress->setVisible(busy);
    if (m_job == nullptr) return;
    m_progress->setValue(qRound(100 * m_job->progress()));
    m_status->setText(m_job->state() == QueuedJob::State::Waiting
                          ? tr("Waiting for the jobs before it to end")
                          : m_job->status());
}

}  // namespace hone
