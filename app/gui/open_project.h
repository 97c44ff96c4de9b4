#pragma once

#include <QObject>
#include <QTimer>

#include "core/project/load.h"
#include "views/common/background_job.h"

namespace hone {

class EditorTabs;

/// The project in the window. It reads the project again shortly after each edit, gives the files
/// that it names a tab each, and marks what is wrong with it. Reading runs no user code.
class OpenProject : public QObject {
    Q_OBJECT

public:
    /// What reading a project found. A faulty one gives as much as came before the fault.
    struct Reading {
        /// Absolute, as are the paths in `texts`.
        std::filesystem::path file;
        std::vector<std::string> kernels;
        std::string kernel;
        std::optional<Language> language;
        bool hasGenerator = false;
        std::vector<std::string> constants;
        /// The project file, then the kernel's sources.
        std::vector<SourceFile> texts;
        std::optional<InputError> problem;
    };

    explicit OpenProject(EditorTabs& editors);

    /// Replaces the project and drops unsaved edits, unless the file cannot be read.
    void open(const std::filesystem::path& file);
    /// Drops unsaved edits.
    void close();
    void chooseKernel(const std::string& kernel);

    [[nodiscard]] bool isOpen() const { return !m_reading.file.empty(); }
    [[nodiscard]] const Reading& reading() const { return m_reading; }
    /// The chosen kernel as it stands in the editors, saved or not.
    [[nodiscard]] LoadOptions loadOptions() const;
    /// Marks a fault on its line and goes there.
    void showProblem(const InputError& problem);
    /// Marks a line of one of the project's files.
    void mark(const Location& at, const std::string& message, bool isError = true);

signals:
    /// Another project, or another of its kernels.
    void opened();
    void changed();
    void failed(const QString& message);

private:
    void readAgain();
    void adopt(Reading reading, bool isAnother);

    EditorTabs& m_editors;
    Reading m_reading;
    std::string m_wantedKernel;
    QTimer m_typingPause;
    BackgroundJob m_opening;
    BackgroundJob m_rereading;
};

bool hasGenerator(const Kernel& kernel);

}  // namespace hone
