#include "app/gui/main_window.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStackedWidget>

#include "app/gui/ceilings_job.h"
#include "app/gui/examples.h"
#include "app/gui/import_job.h"
#include "app/gui/jobs_view.h"
#include "app/gui/live_compiler.h"
#include "app/gui/machine_actions.h"
#include "app/gui/panes.h"
#include "app/gui/project_page.h"
#include "app/gui/recent_files.h"
#include "app/gui/run_bar.h"
#include "app/gui/run_status.h"
#include "app/gui/suite_job.h"
#include "app/gui/suite_page.h"
#include "app/gui/theme_setting.h"
#include "app/gui/tuner_files.h"
#include "app/gui/welcome_page.h"
#include "core/analysis/history.h"
#include "core/profile/profile_store.h"
#include "core/project/source.h"
#include "core/share/labels.h"
#include "core/trace/timeline/timeline_store.h"
#include "views/common/file_choice.h"
#include "views/editor/compiled_view.h"
#include "views/editor/editor_tabs.h"
#include "views/forms/new_project_dialog.h"
#include "views/history/history_view.h"
#include "views/history/stored_sources.h"
#include "views/plot/roofline_view.h"
#include "views/power/trace_pane.h"
#include "views/results/results_view.h"

namespace hone {
namespace {

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

/// What there is to show in a database.
struct Contents {
    std::optional<ResultTable> latest;
    ExplainingJob::Stored stored;

    [[nodiscard]] bool hasExplanation() const {
        return stored.profile != 0 || stored.timeline != 0;
    }
};

Contents contentsOf(const ExplainingJob::Stored& wanted) {
    const std::filesystem::path& file = wanted.database;
    if (!exists(file)) throw InputError({file}, "there is no such file");
    Contents contents{latestResults(file, {}), wanted};
    if (contents.latest || contents.hasExplanation() || !listSuiteRuns(file).empty())
        return contents;
    const std::vector<Profile> profiles = listProfiles(file);
    const std::vector<TimelineSummary> timelines = listTimelines(file);
    if (profiles.empty() && timelines.empty())
        throw InputError({file}, "it holds no results. For a pack, choose File > Open a Pack");
    if (timelines.empty() ||
        (!profiles.empty() && profiles.back().started >= timelines.back().started)) {
        contents.stored.profile = profiles.back().id;
    } else {
        contents.stored.timeline = timelines.back().id;
    }
    return contents;
}

QPlainTextEdit* makeMessageLog() {
    auto* log = new QPlainTextEdit;
    log->setWindowTitle(MainWindow::tr("Messages"));
    log->setAccessibleName(log->windowTitle());
    log->setPlaceholderText(MainWindow::tr("How each run ended appears here."));
    log->setReadOnly(true);
    log->setFrameShape(QFrame::NoFrame);
    log->setMaximumBlockCount(5000);
    // By itself it follows the end only while it is in sight and keeps its size.
    QScrollBar* bar = log->verticalScrollBar();
    QObject::connect(
        bar, &QScrollBar::rangeChanged, bar, [bar] { bar->setValue(bar->maximum()); },
        Qt::QueuedConnection);
    return log;
}

}  // namespace

MainWindow::MainWindow()
    : m_profile(m_shown),
      m_queue(m_devices.inventory()),
      m_editors(new EditorTabs),
      m_project(*m_editors),
      m_resultActions(m_shown),
      m_compiler(std::make_unique<LiveCompiler>(m_project, *m_editors, m_shown)),
      m_centre(new QStackedWidget),
      m_projectPage(new ProjectPage(m_project, m_editors)),
      m_databasePage(new StoredSources(m_shown)),
      m_roofline(new RooflineView(m_shown)),
      m_trace(new TracePane(m_shown)),
      m_runBar(new RunBar(m_project, m_queue, m_devices)),
      m_status(new RunStatus(m_queue)),
      m_messages(makeMessageLog()),
      m_loadingRun(m_shown.reporter()) {
    applyChosenTheme();
    setAcceptDrops(true);
    setCentralWidget(m_centre);
    setStatusBar(m_status);
    addToolBar(m_runBar);
    auto* jobs = new JobsView(m_queue, m_runBar->addJobsAction());
    m_panes = std::make_unique<Panes>(
        *this, m_shown, m_profile,
        Panes::Tools{m_compiler->view(), jobs, m_messages, m_roofline, m_trace});
    m_runBar->addBesideStop(m_resultActions.profileAction());
    m_runBar->addTrailing(m_panes->layoutChoices());

    QAction* suite = makeSuiteAction();
    const QList<QAction*> machines = makeMachineActions(m_devices, *this);
    auto* welcome = new WelcomePage(m_devices, buildFileMenu() << suite, machines);
    menuBar()->addMenu(tr("&Edit"))->addActions(m_projectPage->editActions());
    QMenu* tune = menuBar()->addMenu(tr("&Tune"));
    tune->addActions(m_runBar->runActions());
    tune->addSeparator();
    tune->addActions(m_runBar->settingActions());
    tune->addSeparator();
    tune->addAction(m_compiler->trustAction());
    tune->addSeparator();
    tune->addActions(machines);
    tune->addSeparator();
    tune->addAction(suite);
    QMenu* results = menuBar()->addMenu(tr("&Results"));
    m_resultActions.addTo(*results);
    addReportActions(*results);
    auto* table = findChild<ResultsView*>();
    table->addActions(results->actions());
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
    buildViewMenu();

    m_welcomePage = welcome;
    m_centre->addWidget(m_welcomePage);
    m_centre->addWidget(m_projectPage);
    m_centre->addWidget(m_databasePage);
    showPage(m_welcomePage);

    connect(welcome, &WelcomePage::fileChosen, this,
            [this](const QString& file) { open(file.toStdString()); });
    connect(welcome, &WelcomePage::exampleChosen, this, &MainWindow::openExample);
    connect(jobs, &JobsView::showWanted, this, &MainWindow::showJob);
    connect(m_roofline, &RooflineView::measurementWanted, this, &MainWindow::measureShownDevice);
    connect(m_runBar, &RunBar::deviceChosen, m_compiler.get(), &LiveCompiler::setDevice);
    connect(m_runBar, &RunBar::aboutToQueue, m_projectPage, &ProjectPage::commitForms);
    connect(&m_resultActions, &ResultActions::done, m_status, &RunStatus::setText);
    connect(&m_resultActions, &ResultActions::profileWanted, this, &MainWindow::profileResult);
    connect(&m_resultActions, &ResultActions::programWanted, this, &MainWindow::exportProgram);
    connect(&m_resultActions, &ResultActions::sanitizerWanted, this, &MainWindow::sanitizeResult);
    connect(&m_resultActions, &ResultActions::exportWanted, this, &MainWindow::exportResults);
    connect(&m_devices, &Devices::noted, this, &MainWindow::note);
    connect(&m_profile, &ShownProfile::done, m_status, &RunStatus::setText);
    connect(&m_shown, &ShownRun::failed, this, &MainWindow::reportFailure);
    connect(&m_queue, &JobQueue::added, this, [this, jobs](QueuedJob& job) {
        connectJob(job);
        const bool isBehindAnother =
            job.usesDevices() && m_queue.find(std::not_fn(&QueuedJob::hasEnded)) != &job;
        if (isBehindAnother && m_centre->currentWidget() != m_suitePage) Panes::reveal(jobs);
    });
    connectProject();
}

MainWindow::~MainWindow() {
    // The widgets refer to members, which would otherwise go before them.
    m_editors->disconnect(this);
    m_compiler.reset();
    qDeleteAll(findChildren<QDockWidget*>());
    delete m_centre;
}

void MainWindow::open(const std::filesystem::path& file) {
    if (languageOf(file)) return startFromKernel(file);
    const std::filesystem::path whole = absolute(file).lexically_normal();
    if (file.extension() == ".db") return openDatabase({whole});
    if (looksLikeTunerResults(whole)) return importTunerFiles({whole});
    if (looksLikeTrace(whole)) return importTrace(whole);
    leaveProject([this, file] { m_project.open(file); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_projectPage->commitForms();
    if (m_queue.isIdle() && (m_closing || !isWindowModified())) {
        m_panes->remember();
        m_project.close();
        return;
    }
    event->ignore();
    leaveProject([this] {
        m_closing = true;
        // What was typed from now on would be lost.
        m_centre->setEnabled(false);
        m_queue.stopAll();
        closeOnceIdle();
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(droppedFile(*event).toStdString());
}

void MainWindow::connectProject() {
    connect(m_editors, &EditorTabs::modifiedChanged, this, &QWidget::setWindowModified);
    connect(m_editors, &EditorTabs::failed, this, &MainWindow::reportFailure);
    connect(m_editors, &EditorTabs::recovered, this, [this](const std::filesystem::path& file) {
        // Once the project's layout is in place.
        QTimer::singleShot(0, this, [this] { Panes::reveal(m_messages); });
        note(tr("Recovered your unsaved edits to %1. Undo there gives the saved text.")
                 .arg(QString::fromStdString(file.filename())));
    });
    connect(&m_project, &OpenProject::failed, this, &MainWindow::reportFailure);
    connect(&m_project, &OpenProject::opened, this, [this] {
        showPage(m_projectPage, m_project.reading().file);
        // Renaming the kernel during a run must not take that run from the views.
        const TuneJob* job = m_queue.find<TuneJob>([this](const TuneJob& each) {
            return each.isUnderWay() && each.request().project == m_project.reading().file;
        });
        job != nullptr ? showJob(*job) : showLatestRun();
    });
}

void MainWindow::connectJob(QueuedJob& job) {
    connect(&job, &QueuedJob::noted, this, &MainWindow::note);
    connect(&job, &QueuedJob::ended, this, [this, &job] {
        reportEnd(job);
        closeOnceIdle();
    });
    if (auto* tuning = qobject_cast<TuneJob*>(&job)) return connectTuning(*tuning);
    if (const auto* explaining = qobject_cast<ExplainingJob*>(&job)) {
        connect(&job, &QueuedJob::ended, this, [this, explaining] {
            if (explaining->hasResults()) offerStored(explaining->stored());
        });
    }
    if (!job.usesDevices()) return;
    // The other kinds may measure ceilings.
    connect(&job, &QueuedJob::ended, m_roofline, &RooflineView::reload);
}

void MainWindow::connectTuning(TuneJob& job) {
    m_compiler->trust();
    connect(&job, &TuneJob::runStarted, this, [this, &job] {
        const Run& run = job.results().run();
        note(QString::fromStdString("Tuning " + run.kernel + " on " + run.deviceName +
                                    (run.label.empty() ? "" : ", " + run.label)));
        const TuneJob* watched = m_queue.find<TuneJob>([this](const TuneJob& each) {
            return each.isUnderWay() &&
                   each.results().run().uuid == m_shown.data().table.run().uuid &&
                   !each.results().run().uuid.empty();
        });
        if (watched == nullptr && job.request().project == m_project.reading().file) showJob(job);
    });
    connect(&job, &TuneJob::resultsChanged, &m_shown, &ShownRun::update);
    connect(&job, &TuneJob::rejected, this, [this, &job](const InputError& problem) {
        if (job.request().project != m_project.reading().file || problem.location().line == 0)
            return;
        m_panes->showEditor();
        m_project.showProblem(problem);
    });
    connect(&job, &TuneJob::ended, this, [this, &job] {
        if (!job.hasResults()) return;
        // The final round is stored after its last result.
        m_shown.update(job.results());
        if (job.results().run().uuid == m_shown.data().table.run().uuid)
            m_resultActions.offerWinner();
    });
}

void MainWindow::showPage(QWidget* page, const std::filesystem::path& file) {
    const bool working = !file.empty();
    if (page != m_suitePage) m_behindSuite = {page, file};
    m_centre->setCurrentWidget(page);
    m_panes->setInSight(working);
    m_runBar->setInSight(working);
    const QString fileless = page == m_suitePage ? tr("Benchmark Suite") : tr("Welcome");
    setWindowTitle((working ? QString::fromStdString(file.filename()) : fileless) + "[*]");
    setWindowFilePath(QString::fromStdString(file));
    if (working) noteRecentFile(QString::fromStdString(file));
}

void MainWindow::showSuite() {
    if (m_suitePage == nullptr) {
        m_centre->addWidget(m_suitePage = new SuitePage(m_queue, m_devices));
        connect(m_suitePage, &SuitePage::leaveWanted, this, &MainWindow::closeProject);
        connect(m_suitePage, &SuitePage::done, m_status, &RunStatus::setText);
        connect(m_suitePage, &SuitePage::failed, this, &MainWindow::reportFailure);
    }
    m_suitePage->offerProject(m_project.reading().file);
    showPage(m_suitePage);
}

void MainWindow::queueTask(const QString& title, TaskJob::Task task,
                           std::vector<std::string> devices) {
    m_queue.add(std::make_unique<TaskJob>(title, std::move(task), std::move(devices)));
}

std::optional<std::string> MainWindow::shownDevice(const QString& purpose) {
    const Run& run = m_shown.data().table.run();
    // A database may be anyone's, so its names only choose among the devices that the user's own
    // settings lead to. A shared run has several.
    const std::string first = run.device.substr(0, run.device.find('+'));
    std::optional<std::string> found;
    for (const DeviceInfo& device : m_devices.inventory().devices) {
        const bool isAlike = device.name == run.deviceName && apiOf(device.id) == apiOf(first);
        if (isAlike && (!found || device.id == first)) found = device.id;
    }
    if (!found) {
        reportFailure(tr("Hone has found no %1 %2. Tune > Add a Machine reaches one elsewhere.")
                          .arg(QString::fromStdString(run.deviceName), purpose));
    }
    return found;
}

void MainWindow::measureShownDevice() {
    if (const auto device = shownDevice(tr("whose ceilings could be measured")))
        m_queue.add(std::make_unique<CeilingsJob>(*device));
}

void MainWindow::openDatabase(const ExplainingJob::Stored& wanted) {
    m_loadingRun.cancel();
    m_loadingRun.start([wanted] { return contentsOf(wanted); },
                       [this, file = wanted.database](const Contents& contents) {
                           if (!contents.latest && !contents.hasExplanation()) {
                               showSuite();
                               return m_suitePage->showDatabase(file);
                           }
                           // Only now, since the user may have typed while it loaded.
                           showDatabasePage(file, [this, file, contents] {
                               contents.latest ? showStoredRun(*contents.latest, file)
                                               : m_shown.show({}, file);
                               if (contents.hasExplanation()) showStored(contents.stored);
                           });
                       });
}

void MainWindow::showDatabasePage(const std::filesystem::path& database,
                                  const std::function<void()>& next) {
    leaveProject([this, database, next] {
        m_project.close();
        showPage(m_databasePage, database);
        next();
    });
}

void MainWindow::openExample(const QString& project) {
    chooseFolder(this, tr("Copy the Example Into"),
                 [this, project](const std::filesystem::path& folder) {
                     try {
                         open(copyExample(project.toStdString(), folder));
                     } catch (const std::exception& error) {
                         reportFailure(QString::fromUtf8(error.what()));
                     }
                 });
}

void MainWindow::startFromKernel(const std::filesystem::path& file) {
    auto* dialog = new NewProjectDialog(file, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { open(dialog->project()); });
    dialog->open();
}

void MainWindow::closeProject() {
    if (m_centre->currentWidget() == m_suitePage)
        return showPage(m_behindSuite.first, m_behindSuite.second);
    leaveProject([this] {
        m_loadingRun.cancel();
        m_project.close();
        m_shown.show({}, {});
        m_status->setText({});
        showPage(m_welcomePage);
    });
}

void MainWindow::closeOnceIdle() {
    // Qt ignores close() from within a close event.
    if (m_closing && m_queue.isIdle()) QTimer::singleShot(0, this, &QWidget::close);
}

bool MainWindow::save() {
    try {
        m_editors->saveAll();
        return true;
    } catch (const std::exception& error) {
        reportFailure(QString::fromUtf8(error.what()));
        return false;
    }
}

void MainWindow::leaveProject(const std::function<void()>& next) {
    m_projectPage->commitForms();
    if (!isWindowModified()) return next();
    auto* question = new QMessageBox(
        QMessageBox::Question, tr("Unsaved Edits"), tr("Save your edits to this project?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QDialog::finished, this, [this, next](int answer) {
        if (answer == QMessageBox::Discard || (answer == QMessageBox::Save && save())) next();
    });
    question->open();
}

void MainWindow::showLatestRun() {
    const std::filesystem::path database = defaultDatabase(m_project.reading().file);
    m_shown.show(ResultTable(), database);
    m_status->setText({});
    m_loadingRun.cancel();
    m_loadingRun.start(
        [database, kernel = m_project.reading().kernel] { return latestResults(database, kernel); },
        [this, database](const std::optional<ResultTable>& table) {
            // With no results to analyse, the editor is what there is to see.
            table ? showStoredRun(*table, database) : m_panes->showEditor();
        });
}

void MainWindow::showStoredRun(const ResultTable& table, const std::filesystem::path& database) {
    m_shown.show(table, database);
    m_status->setText(
        tr("The latest run is of %1, on %2")
            .arg(localStartOf(table.run()), QString::fromStdString(table.run().deviceName)));
    m_resultActions.offerWinner();
}

void MainWindow::showJob(const QueuedJob& job) {
    if (const auto* tuning = qobject_cast<const TuneJob*>(&job)) {
        m_loadingRun.cancel();
        m_shown.show(tuning->results(), tuning->request().tune.database);
    } else if (const auto* suite = qobject_cast<const SuiteJob*>(&job)) {
        showSuite();
        m_suitePage->showDatabase(suite->database());
    } else if (const auto* explaining = qobject_cast<const ExplainingJob*>(&job)) {
        showStored(explaining->stored());
    }
}

void MainWindow::reportEnd(const QueuedJob& job) {
    if (job.state() == QueuedJob::State::Failed) return reportFailure(job.status() + "\n");
    note(job.status() + "\n");
    m_status->setText(job.status());
}

void MainWindow::note(const QString& message) {
    m_messages->appendPlainText(message);
}

void MainWindow::reportFailure(const QString& message) {
    note(message);
    m_status->setText(message);
    Panes::reveal(m_messages);
}

}  // namespace hone
