#pragma once

#include <QMainWindow>

#include "app/gui/devices.h"
#include "app/gui/explaining_job.h"
#include "app/gui/job_queue.h"
#include "app/gui/open_project.h"
#include "app/gui/repeated_result.h"
#include "app/gui/result_actions.h"
#include "app/gui/task_job.h"
#include "views/profile/shown_profile.h"

class QPlainTextEdit;
class QStackedWidget;

namespace hone {

class LiveCompiler;
class Panes;
class ProjectPage;
class RooflineView;
class RunBar;
class RunStatus;
class SuitePage;
class TracePane;
class TuneJob;

/// Joins the open project, the jobs and the views. It draws and computes nothing itself.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// A project, a T1 file, a database, a kernel to make a project of, or a trace or
    /// another tuner's results to import.
    /// First asks about unsaved edits that would be lost. Jobs go on.
    void open(const std::filesystem::path& file);
    [[nodiscard]] ShownRun& shownRun() { return m_shown; }
    [[nodiscard]] const JobQueue& jobs() const { return m_queue; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In main_window_menus.cpp.
    /// Returns the actions that the welcome page offers too.
    QList<QAction*> buildFileMenu();
    QAction* makeSuiteAction();
    void buildViewMenu();

    // In main_window_profiles.cpp.
    void profileResult(Row row);
    void importTrace(const std::filesystem::path& trace);
    /// Unless the user has gone on to another project.
    void offerStored(const ExplainingJob::Stored& stored);
    void showStored(const ExplainingJob::Stored& stored);

    // In main_window_programs.cpp.
    /// Gives nothing, and reports why, without the run's project or a device like the run's.
    std::optional<RepeatedResult> toRepeat(Row row, const QString& purpose);
    void exportProgram(Row row);
    void sanitizeResult(Row row);

    // In main_window_exchange.cpp.
    void addExchangeActions(QMenu& menu);
    void addReportActions(QMenu& menu);
    /// First asks for the database, and for what the files may leave unsaid.
    void importTunerFiles(const std::vector<std::filesystem::path>& files);
    void convertT1File(const std::filesystem::path& file);
    void exportResults(const ResultActions::ExportChoice& choice);

    // In main_window_sharing.cpp.
    void addSharingActions(QMenu& menu);
    void mergeFrom(const std::vector<std::filesystem::path>& sources);
    /// Asks for a folder, and opens the run's project there, or with no run the pack's.
    void restore(const std::filesystem::path& database, std::optional<std::int64_t> run);
    void packOpenProject();
    /// A project that may be anyone's, whatever was trusted at its path before.
    void openUntrusted(const std::filesystem::path& project);

    void queueTask(const QString& title, TaskJob::Task task, std::vector<std::string> devices = {});
    /// The listed device that is the shown run's, or else like it. Without one, it reports that
    /// `purpose` is out of reach, and gives nothing.
    std::optional<std::string> shownDevice(const QString& purpose);
    void connectProject();
    void connectJob(QueuedJob& job);
    void connectTuning(TuneJob& job);
    void showPage(QWidget* page, const std::filesystem::path& file = {});
    void showSuite();
    void measureShownDevice();
    /// Shows the profile or timeline in `wanted`; with neither, the latest of what it holds.
    void openDatabase(const ExplainingJob::Stored& wanted);
    /// With no project beside it.
    void showDatabasePage(const std::filesystem::path& database, const std::function<void()>& next);
    void openExample(const QString& project);
    void startFromKernel(const std::filesystem::path& file);
    void closeProject();
    void closeOnceIdle();
    bool save();
    /// Calls `next` once edits are saved or given up, unless the user cancels.
    void leaveProject(const std::function<void()>& next);
    void showLatestRun();
    void showStoredRun(const ResultTable& table, const std::filesystem::path& database);
    void showJob(const QueuedJob& job);
    void reportEnd(const QueuedJob& job);
    void note(const QString& message);
    void reportFailure(const QString& message);

    ShownRun m_shown;
    ShownProfile m_profile;
    Devices m_devices;
    JobQueue m_queue;
    EditorTabs* m_editors;
    OpenProject m_project;
    ResultActions m_resultActions;
    std::unique_ptr<LiveCompiler> m_compiler;
    QStackedWidget* m_centre;
    QWidget* m_welcomePage;
    ProjectPage* m_projectPage;
    QWidget* m_databasePage;
    /// Made when it is first shown.
    SuitePage* m_suitePage = nullptr;
    /// The last other page, and its file.
    std::pair<QWidget*, std::filesystem::path> m_behindSuite;
    RooflineView* m_roofline;
    TracePane* m_trace;
    RunBar* m_runBar;
    RunStatus* m_status;
    QPlainTextEdit* m_messages;
    std::unique_ptr<Panes> m_panes;
    BackgroundJob m_loadingRun;
    /// The user has agreed to close, which waits for the jobs to stop.
    bool m_closing = false;
};

}  // namespace hone
