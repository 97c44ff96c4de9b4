#pragma once

#include <QMainWindow>

#include "app/gui/open_project.h"
#include "app/gui/tune_runner.h"
#include "views/common/shown_run.h"

class QPlainTextEdit;
class QStackedWidget;

namespace hone {

class Panes;
class RunBar;
class RunStatus;

/// Joins the open project, the runner and the views. It draws and computes nothing itself.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// First asks about unsaved edits, and stops a run.
    void open(const std::filesystem::path& project);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildMenus(const RunBar& runBar);
    void connectProject();
    void connectRunner();
    void chooseProject();
    bool save();
    /// Calls `next` once edits are saved or given up and no run is going, unless the user cancels.
    void leaveProject(const std::function<void()>& next);
    void showLatestRun();
    void showSummary(const Summary& summary);
    void note(const QString& message);
    void reportFailure(const QString& message);

    ShownRun m_shown;
    TuneRunner m_runner;
    EditorTabs* m_editors;
    OpenProject m_project;
    QStackedWidget* m_centre;
    RunStatus* m_status;
    QPlainTextEdit* m_messages;
    std::unique_ptr<Panes> m_panes;
    BackgroundJob m_loadingRun;
    std::function<void()> m_whenIdle;
    bool m_mayClose = false;
};

}  // namespace hone
