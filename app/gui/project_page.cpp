#include "app/gui/project_page.h"

#include <QAction>
#include <QVBoxLayout>

#include "views/editor/code_editor.h"
#include "views/editor/editor_tabs.h"
#include "views/editor/find_bar.h"

namespace hone {

ProjectPage::ProjectPage(EditorTabs* editors)
    : m_editors(editors), m_findBar(new FindBar(*editors)) {
    m_editors->setAccessibleName(tr("Files of the project"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_editors, 1);
    layout->addWidget(m_findBar);

    addAction(tr("&Undo"), QKeySequence::Undo, this, [this] {
        if (CodeEditor* editor = document()) editor->undo();
    });
    addAction(tr("&Redo"), this, [this] {
        if (CodeEditor* editor = document()) editor->redo();
    })->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    addAction(QString())->setSeparator(true);
    addAction(tr("&Find and Replace"), m_findBar, &FindBar::open)
        ->setShortcuts({Qt::CTRL | Qt::Key_F, Qt::CTRL | Qt::Key_H});
    addAction(tr("Find &Next"), Qt::Key_F3, m_findBar, &FindBar::findNext);
    addAction(tr("Find &Previous"), Qt::SHIFT | Qt::Key_F3, m_findBar, &FindBar::findPrevious);
}

CodeEditor* ProjectPage::document() const {
    return m_editors->currentEditor();
}

}  // namespace hone
