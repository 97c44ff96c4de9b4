#pragma once

#include <QWidget>

namespace hone {

class CodeEditor;
class EditorTabs;
class FindBar;

/// The open project's editors, with the find bar below them.
class ProjectPage : public QWidget {
    Q_OBJECT

public:
    explicit ProjectPage(EditorTabs* editors);

    /// For the Edit menu.
    [[nodiscard]] QList<QAction*> editActions() const { return actions(); }

private:
    /// The editor that undo and redo act on; may be null.
    [[nodiscard]] CodeEditor* document() const;

    EditorTabs* m_editors;
    FindBar* m_findBar;
};

}  // namespace hone
