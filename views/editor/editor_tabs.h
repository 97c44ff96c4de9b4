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
/// disk is read again; if it has unsaved edits, the user chooses.
class EditorTabs : public QTabWidget {
    Q_OBJECT

public:
    using Texts = std::map<std::filesystem::path, std::string>;

    EditorTabs();

    /// Adds a tab, unless the file has one.
    void add(const std::filesystem::path& file, const std::string& content);
    void closeAll();
    /// Null where the file is not open.
    [[nodiscard]] CodeEditor* editorOf(const std::filesystem::path& file) const;

    [[nodiscard]] Texts unsaved() const;
    /// Throws Error.
    void saveAll();

    void markProblem(const std::filesystem::path& file, int line, const QString& message);
    void clearProblems();
    /// Brings a line, counted from 1, into view.
    void reveal(const std::filesystem::path& file, int line);

signals:
    void edited();
    void modifiedChanged(bool anyModified);
    void failed(const QString& message);

private:
    [[nodiscard]] QList<CodeEditor*> editors() const;
    void updateTitles();
    void readFromDisk();
    void takeFromDisk(const Texts& texts);
    void askToReload(CodeEditor* editor);

    QFileSystemWatcher m_watcher;
    /// Lets another program finish writing.
    QTimer m_settling;
    BackgroundJob m_reading;
};

}  // namespace hone
