#include "app/gui/project_page.h"

#include <QAction>
#include <QApplication>
#include <QPointer>

#include "app/gui/open_project.h"
#include "views/common/flush_column.h"
#include "views/editor/code_editor.h"
#include "views/editor/editor_tabs.h"
#include "views/editor/find_bar.h"
#include "views/forms/project_forms.h"

namespace hone {

ProjectPage::ProjectPage(const OpenProject& project, EditorTabs* editors)
    : m_project(project),
      m_forms(new ProjectForms),
      m_editors(editors),
      m_findBar(new FindBar(*editors)) {
    m_editors->setAccessibleName(tr("Files of the project"));
    m_editors->addTab(m_forms, tr("Project"));
    QVBoxLayout* layout = makeFlushColumn(this);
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
    addAction(tr("Next &Error or Warning"), Qt::Key_F8, m_editors, &EditorTabs::revealNextProblem);

    connect(&project, &OpenProject::changed, this, &ProjectPage::showForms);
    connect(m_editors, &EditorTabs::edited, this, &ProjectPage::showForms);
    connect(m_editors, &QTabWidget::currentChanged, this, &ProjectPage::showForms);
    connect(m_forms, &ProjectForms::edited, this,
            [this](std::size_t offset, std::size_t length, const std::string& replacement) {
                if (CodeEditor* editor = projectEditor())
                    editor->replaceBytes(offset, length, replacement);
            });
}

ProjectPage::~ProjectPage() {
    // The tabs change as they are destroyed.
    m_editors->disconnect(this);
    m_forms->disconnect(this);
}

void ProjectPage::commitForms() {
    const QPointer<QWidget> focused = QApplication::focusWidget();
    if (!m_forms->isAncestorOf(focused)) return;
    focused->clearFocus();
    if (focused) focused->setFocus();
}

CodeEditor* ProjectPage::document() const {
    return m_editors->currentWidget() == m_forms ? projectEditor() : m_editors->currentEditor();
}

CodeEditor* ProjectPage::projectEditor() const {
    return m_editors->editorOf(m_project.reading().file);
}

void ProjectPage::showForms() {
    // Out of sight, they would count the space after every key for nothing.
    if (m_editors->currentWidget() != m_forms) return;
    if (const CodeEditor* editor = projectEditor()) {
        m_forms->showDocument(editor->file(), editor->content(), m_project.loadOptions());
    }
}

}  // namespace hone
