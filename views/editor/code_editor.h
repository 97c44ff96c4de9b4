#pragma once

#include <Qsci/qsciscintilla.h>

#include <filesystem>

namespace hone {

/// Edits one file. It holds the file's own bytes, so saving changes only what was typed.
class CodeEditor : public QsciScintilla {
    Q_OBJECT

public:
    CodeEditor(std::filesystem::path file, const std::string& content);

    [[nodiscard]] const std::filesystem::path& file() const { return m_file; }
    [[nodiscard]] std::string content() const;
    /// Throws Error.
    void save();

    /// Notes what the file holds now. Returns whether that is news.
    bool noteOnDisk(const std::string& content);
    /// Takes what the file holds, as a step that can be undone.
    void revert();

    /// Replaces a range of bytes, as one step that can be undone. The view stays where it is.
    void replaceBytes(std::size_t offset, std::size_t count, const std::string& replacement);

    /// Adds a message below a line, counted from 1.
    void markProblem(int line, const QString& message, bool isError = true);
    void clearProblems();

protected:
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    void restyle();
    void fitMargin();

    std::filesystem::path m_file;
    std::string m_onDisk;
};

}  // namespace hone
