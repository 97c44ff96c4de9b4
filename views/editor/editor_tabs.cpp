#include "views/editor/editor_tabs.h"

#include <QMessageBox>
#include <QPushButton>

#include "core/base/files.h"
#include "views/common/plain_text.h"
#include "views/editor/code_editor.h"
#include "views/editor/drafts.h"

namespace hone {

EditorTabs::EditorTabs() : m_reading([this](const QString& message) { emit failed(message); }) {
    setDocumentMode(true);
    setMovable(true);
    m_settling.setSingleShot(true);
    m_settling.setInterval(150);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, &EditorTabs::readFromDisk);
    m_drafting.setSingleShot(true);
    m_drafting.setInterval(500);
    connect(&m_drafting, &QTimer::timeout, this, &EditorTabs::keepDrafts);
    connect(this, &EditorTabs::edited, this, [this] {
        // Starting it afresh would keep nothing for as long as the typing goes on.
        if (!m_drafting.isActive()) m_drafting.start();
    });
}

void EditorTabs::add(const std::filesystem::path& file, const std::string& content) {
    if (editorOf(file) != nullptr) return;
    auto* editor = new CodeEditor(file, content);
    const QString path = QString::fromStdString(file);
    setTabToolTip(addTab(editor, {}), asTooltip(path));
    m_watcher.addPath(path);
    connect(editor, &CodeEditor::textChanged, this, &EditorTabs::edited);
    connect(editor, &CodeEditor::modificationChanged, this, &EditorTabs::updateTitles);
    if (const std::optional<std::string> draft = readDraft(file); draft && *draft != content) {
        editor->replaceBytes(0, content.size(), *draft);
        emit recovered(file);
    }
    updateTitles();
}

void EditorTabs::closeAll() {
    m_reading.cancel();
    for (const QString& path : m_watcher.files()) m_watcher.removePath(path);
    for (const CodeEditor* editor : editors()) dropDraft(editor->file());
    qDeleteAll(editors());
    emit modifiedChanged(false);
}

CodeEditor* EditorTabs::editorOf(const std::filesystem::path& file) const {
    for (CodeEditor* editor : editors()) {
        if (editor->file() == file) return editor;
    }
    return nullptr;
}

CodeEditor* EditorTabs::currentEditor() const {
    return qobject_cast<CodeEditor*>(currentWidget());
}

EditorTabs::Texts EditorTabs::unsaved() const {
    Texts texts;
    for (const CodeEditor* editor : editors()) {
        if (editor->isModified()) texts[editor->file()] = editor->content();
    }
    return texts;
}

void EditorTabs::saveAll() {
    // What was read before this save is no longer what is on disk.
    m_reading.cancel();
    m_settling.start();
    for (CodeEditor* editor : editors()) {
        if (editor->isModified()) editor->save();
        dropDraft(editor->file());
    }
}

void EditorTabs::markProblem(const std::filesystem::path& file, int line, const QString& message,
                             bool isError) {
    if (CodeEditor* editor = editorOf(file)) editor->markProblem(line, message, isError);
}

void EditorTabs::clearProblems() {
    for (CodeEditor* editor : editors()) editor->clearProblems();
}

void EditorTabs::reveal(const std::filesystem::path& file, int line) {
    CodeEditor* editor = editorOf(file);
    if (editor == nullptr) return;
    setCurrentWidget(editor);
    editor->setCursorPosition(std::max(line, 1) - 1, 0);
    // Its message is on the line below.
    editor->SendScintilla(CodeEditor::SCI_VERTICALCENTRECARET);
    editor->setFocus();
}

void EditorTabs::revealNextProblem() {
    const int first = currentIndex();
    for (int step = 0; step <= count(); ++step) {
        const auto* editor =
            qobject_cast<CodeEditor*>(widget((first + step) % std::max(1, count())));
        if (editor == nullptr) continue;
        int line = -1;
        int column = 0;
        if (step == 0) editor->getCursorPosition(&line, &column);
        while (++line < editor->lines()) {
            if (!editor->annotation(line).isEmpty()) return reveal(editor->file(), line + 1);
        }
    }
}

QList<CodeEditor*> EditorTabs::editors() const {
    return findChildren<CodeEditor*>();
}

void EditorTabs::updateTitles() {
    bool anyModified = false;
    for (CodeEditor* editor : editors()) {
        const QString name = asTitle(QString::fromStdString(editor->file().filename()));
        setTabText(indexOf(editor), editor->isModified() ? name + "*" : name);
        anyModified = anyModified || editor->isModified();
    }
    emit modifiedChanged(anyModified);
}

void EditorTabs::keepDrafts() {
    try {
        for (const CodeEditor* editor : editors()) {
            editor->isModified() ? writeDraft(editor->file(), editor->content())
                                 : dropDraft(editor->file());
        }
    } catch (const std::exception& error) {
        emit failed(tr("Unsaved edits would not survive a crash: %1").arg(error.what()));
    }
}

void EditorTabs::readFromDisk() {
    std::vector<std::filesystem::path> files;
    for (const CodeEditor* editor : editors()) {
        files.push_back(editor->file());
        // Replacing a file, as an atomic save does, ends its watch.
        m_watcher.addPath(QString::fromStdString(editor->file()));
    }
    m_reading.start(
        [files] {
            Texts texts;
            for (const std::filesystem::path& file : files) {
                if (std::filesystem::exists(file)) texts[file] = readFile(file);
            }
            return texts;
        },
        [this](const Texts& texts) { takeFromDisk(texts); });
}

void EditorTabs::takeFromDisk(const Texts& texts) {
    for (const auto& [file, content] : texts) {
        CodeEditor* editor = editorOf(file);
        if (!editor->noteOnDisk(content)) continue;
        if (editor->isModified()) {
            askToReload(editor);
        } else {
            editor->revert();
        }
    }
}

void EditorTabs::askToReload(CodeEditor* editor) {
    auto* question = new QMessageBox(editor);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setWindowTitle(tr("File Changed"));
    question->setTextFormat(Qt::PlainText);
    question->setText(tr("%1 has changed on disk, and you have unsaved edits to it.")
                          .arg(QString::fromStdString(editor->file().filename())));
    connect(question->addButton(tr("Reload"), QMessageBox::DestructiveRole), &QPushButton::clicked,
            editor, &CodeEditor::revert);
    question->setDefaultButton(question->addButton(tr("Keep My Edits"), QMessageBox::RejectRole));
    question->open();
}

}  // namespace hone
