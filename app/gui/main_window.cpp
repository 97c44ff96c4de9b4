#include "app/gui/main_window.h"

#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>
#include <QStackedWidget>

#include "app/gui/panes.h"
#include "app/gui/run_bar.h"
#include "app/gui/run_status.h"
#include "core/analysis/history.h"
#include "core/analysis/outcome.h"
#include "views/common/empty_state.h"
#include "views/common/theme.h"
#include "views/editor/editor_tabs.h"

namespace hone {
namespace {

constexpr const char* darkSetting = "window/dark";

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

QPlainTextEdit* makeMessageLog() {
    auto* log = new QPlainTextEdit;
    log->setWindowTitle(MainWindow::tr("Messages"));
    log->setAccessibleName(log->windowTitle());
    log->setReadOnly(true);
    log->setFrameShape(QFrame::NoFrame);
    log->setMaximumBlockCount(5000);
    return log;
}

}  // namespace

MainWindow::MainWindow()
    : m_editors(new EditorTabs),
      m_project(*m_editors),
      m_centre(new QStackedWidget),
      m_status(new RunStatus(m_runner)),
      m_messages(makeMessageLog()),
      m_loadingRun(m_shown.reporter()) {
    const bool systemIsDark = themeOf(QApplication::palette()) == Theme::Dark;
    applyTheme(QSettings().value(darkSetting, systemIsDark).toBool() ? Theme::Dark : Theme::Light);
    setAcceptDrops(true);
    m_centre->addWidget(makeEmptyState(
        tr("Open a project (NAME.hone.toml) or a T1 file with Ctrl+O, or drop it here.")));
    m_centre->addWidget(m_editors);
    setCentralWidget(m_centre);
    setStatusBar(m_status);
    auto* runBar = new RunBar(m_project, m_runner);
    addToolBar(runBar);
    m_panes = std::make_unique<Panes>(*this, m_shown, m_messages);
    buildMenus(*runBar);

    connect(runBar, &RunBar::noted, this, &MainWindow::note);
    connect(&m_shown, &ShownRun::failed, this, &MainWindow::reportFailure);
    connectProject();
    connectRunner();
}

MainWindow::~MainWindow() {
    // The widgets refer to members, which would otherwise go before them.
    m_editors->disconnect(this);
    qDeleteAll(findChildren<QDockWidget*>());
}

void MainWindow::open(const std::filesystem::path& project) {
    leaveProject([this, project] { m_project.open(project); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_mayClose || (!isWindowModified() && m_runner.state() == TuneRunner::State::Idle)) {
        m_panes->rememberLayout();
        return;
    }
    event->ignore();
    leaveProject([this] {
        m_mayClose = true;
        close();
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(droppedFile(*event).toStdString());
}

void MainWindow::buildMenus(const RunBar& runBar) {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::chooseProject);
    QAction* saveAll = file->addAction(tr("&Save"), QKeySequence::Save, this, &MainWindow::save);
    saveAll->setEnabled(false);
    connect(m_editors, &EditorTabs::modifiedChanged, saveAll, &QAction::setEnabled);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    menuBar()->addMenu(tr("&Tune"))->addActions(runBar.runActions());

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions(m_panes->toggles());
    view->addSeparator();
    view->addAction(tr("&Reset Layout"), this, [this] { m_panes->resetLayout(); });
    QAction* dark = view->addAction(tr("&Dark Theme"), this, [](bool on) {
        QSettings().setValue(darkSetting, on);
        applyTheme(on ? Theme::Dark : Theme::Light);
    });
    dark->setCheckable(true);
    dark->setChecked(themeOf(QApplication::palette()) == Theme::Dark);
}

void MainWindow::connectProject() {
    connect(m_editors, &EditorTabs::modifiedChanged, this, &QWidget::setWindowModified);
    connect(m_editors, &EditorTabs::failed, this, &MainWindow::reportFailure);
    connect(&m_project, &OpenProject::failed, this, &MainWindow::reportFailure);
    connect(&m_project, &OpenProject::opened, this, [this] {
        setWindowTitle(QString::fromStdString(m_project.reading().file.filename()) + "[*]");
        m_centre->setCurrentWidget(m_editors);
        // Renaming the kernel during a run must not take that run from the views.
        if (m_runner.state() == TuneRunner::State::Idle) showLatestRun();
    });
}

void MainWindow::connectRunner() {
    connect(&m_runner, &TuneRunner::started, this,
            [this](const ResultTable& table, const std::filesystem::path& database) {
                m_loadingRun.cancel();
                m_shown.show(table, database);
                const Run& run = table.run();
                note(QString::fromStdString("\nTuning " + run.kernel + " on " + run.deviceName));
            });
    connect(&m_runner, &TuneRunner::resultsChanged, &m_shown, &ShownRun::update);
    connect(&m_runner, &TuneRunner::noted, this, &MainWindow::note);
    connect(&m_runner, &TuneRunner::finished, this, &MainWindow::showSummary);
    connect(&m_runner, &TuneRunner::failed, this, &MainWindow::reportFailure);
    connect(&m_runner, &TuneRunner::rejected, this, [this](const InputError& problem) {
        reportFailure(QString::fromUtf8(problem.what()));
        m_project.showProblem(problem);
    });
    connect(&m_runner, &TuneRunner::stateChanged, this, [this](TuneRunner::State state) {
        if (state == TuneRunner::State::Idle && m_whenIdle) std::exchange(m_whenIdle, nullptr)();
    });
}

void MainWindow::chooseProject() {
    auto* dialog = new QFileDialog(this, tr("Open Project"),
                                   QString::fromStdString(m_project.reading().file.parent_path()),
                                   tr("Projects and T1 files (*.hone.toml *.json)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& file) { open(file.toStdString()); });
    dialog->open();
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
    const auto stopRun = [this, next] {
        if (m_runner.state() == TuneRunner::State::Idle) return next();
        m_whenIdle = next;
        m_runner.stop();
    };
    if (!isWindowModified()) return stopRun();

    auto* question = new QMessageBox(
        QMessageBox::Question, tr("Unsaved Edits"), tr("Save your edits to this project?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QDialog::finished, this, [this, stopRun](int answer) {
        if (answer == QMessageBox::Discard || (answer == QMessageBox::Save && save())) stopRun();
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
            if (!table) return;
            m_shown.show(*table, database);
            m_status->setText(tr("Showing the run of %1 on %2")
                                  .arg(QString::fromStdString(table->run().started),
                                       QString::fromStdString(table->run().deviceName)));
        });
}

void MainWindow::showSummary(const Summary& summary) {
    const QString text = QString::fromStdString(describeOutcome(summary));
    if (summary.winners.empty()) return reportFailure(text);
    note(text);
    m_status->setText(text);
    const Dataset& results = m_shown.data();
    if (results.table.run().uuid != summary.run.uuid || !results.selection.empty()) return;
    if (const auto winner = results.table.find(summary.winners.front().id)) {
        m_shown.select({*winner}, winner);
        Panes::raise(m_messages);
    }
}

void MainWindow::note(const QString& message) {
    m_messages->appendPlainText(message);
}

void MainWindow::reportFailure(const QString& message) {
    note(message);
    m_status->setText(message);
    Panes::raise(m_messages);
}

}  // namespace hone
