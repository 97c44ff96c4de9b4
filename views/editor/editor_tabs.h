#pragma once

#include <QFileSystemWatcher>
#include <QTabWidget>
#include <QTimer>
#include <filesystem>
#include <map>

#include "views/common/background_job.h"

namespace hone {

class CodeEditor;

/// The open files of a project, by their absolute, lexically normal paths. A file that changes on
/// disk is read again; if it has unsaved edits, the user chooses. Unsaved edits are also kept as
/// drafts, which come back when the file is next opened after a crash.
class EditorTabs : public QTabWidget {
    Q_OBJECT

public:
    using Texts = std::map<std::filesystem::path, std::string>;

    EditorTabs();

    /// Adds a tab, unless the file has one.
    void add(const std::filesystem::path& file, const std::string& content);
    /// Gives up unsaved edits.
    void closeAll();
    /// Null where the file is not open.
    [[nodiscard]] CodeEditor* editorOf(const std::filesystem::path& file) const;
    /// Null where the current tab is not an editor.
    [[nodiscard]] CodeEditor* currentEditor() const;

    [[nodiscard]] Texts unsaved() const;
    /// Throws Error.
    void saveAll();

    void markProblem(const std::filesystem::path& file, int line, const QString& message,
                     bool isError = true);
    void clearProblems();
    /// Brings a line, counted from 1, into view.
    void reveal(const std::filesystem::path& file, int line);
    /// Goes on through the tabs, and round the end.
    void revealNextProblem();

signals:
    void edited();
    void modifiedChanged(bool anyModified);
    void recovered(const std::filesystem::path& file);
    void failed(const QString& message);

private:
    [[nodiscard]] QList<CodeEditor*> editors() const;
    void updateTitles();
    void keepDrafts();
    void readFromDisk();
    void takeFromDisk(const Texts& texts);
    void askToReload(CodeEditor* editor);

    QFileSystemWatcher m_watcher;
    /// Lets another program finish writing.
    QTimer m_settling;
    QTimer m_drafting;
    BackgroundJob m_reading;
};

}  // namespace hone
