#pragma once

#include <QWidget>

namespace hone {

class CodeEditor;
class EditorTabs;
class FindBar;
class OpenProject;
class ProjectForms;

/// The open project's forms and editors, with the find bar below them. The forms edit the project's
/// text in its editor, so the two have one undo stack.
class ProjectPage : public QWidget {
    Q_OBJECT

public:
    ProjectPage(const OpenProject& project, EditorTabs* editors);
    ~ProjectPage() override;

    /// For the Edit menu.
    [[nodiscard]] QList<QAction*> editActions() const { return actions(); }
    /// Puts what is being typed in a form into the text.
    void commitForms();

private:
    /// The editor that undo and redo act on; may be null.
    [[nodiscard]] CodeEditor* document() const;

    /// Null with no project.
    [[nodiscard]] CodeEditor* projectEditor() const;
    void showForms();

    const OpenProject& m_project;
    ProjectForms* m_forms;
    EditorTabs* m_editors;
    FindBar* m_findBar;
};

}  // namespace hone
