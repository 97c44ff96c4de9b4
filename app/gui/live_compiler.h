#pragma once

#include <QThreadPool>

#include "app/gui/open_project.h"
#include "core/schedule/inspect.h"
#include "views/common/shown_run.h"
#include "views/common/when_seen.h"

class QAction;

namespace hone {

class CompiledView;

/// Compiles one configuration after each pause in typing, marks the compiler's errors in the editor
/// and fills the Compiled pane. The configuration is the selected result's, else the project's
/// default, else its first. It compiles only projects that the user has trusted.
class LiveCompiler : public QObject {
    Q_OBJECT

public:
    LiveCompiler(OpenProject& project, EditorTabs& editors, ShownRun& shown);
    ~LiveCompiler() override;

    /// For the caller to give a parent.
    [[nodiscard]] CompiledView* view() const { return m_view; }
    /// Checked while the open project is trusted, which is remembered.
    [[nodiscard]] QAction* trustAction() const { return m_trust; }
    void trust();
    /// For when another project takes the place of the one that was trusted.
    static void distrust(const std::filesystem::path& project);
    /// As in TuneOptions.
    void setDevice(const std::string& device);

private:
    struct Outcome;

    [[nodiscard]] QString projectPath() const;
    void setTrusted(bool trusted);
    void compile();
    /// Clears the pane first, since another compiler may take seconds to start.
    void compileAfresh();
    void show(const Outcome& outcome);

    OpenProject& m_project;
    EditorTabs& m_editors;
    ShownRun& m_shown;
    QAction* m_trust;
    CompiledView* m_view;
    WhenSeen m_whenSeen;
    std::string m_device;
    Control m_control;
    /// Made, used and destroyed on the one thread of m_thread.
    std::optional<Inspector> m_inspector;
    QThreadPool m_thread;
    BackgroundJob m_compiling;
};

}  // namespace hone
