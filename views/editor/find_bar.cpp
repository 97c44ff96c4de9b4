#include "views/editor/find_bar.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "views/common/plain_text.h"
#include "views/editor/code_editor.h"
#include "views/editor/editor_tabs.h"

namespace hone {
namespace {

long selectionStart(const CodeEditor& editor) {
    return editor.SendScintilla(CodeEditor::SCI_GETSELECTIONSTART);
}

long selectionEnd(const CodeEditor& editor) {
    return editor.SendScintilla(CodeEditor::SCI_GETSELECTIONEND);
}

}  // namespace

FindBar::FindBar(EditorTabs& tabs)
    : m_tabs(tabs),
      m_sought(new QLineEdit),
      m_replacement(new QLineEdit),
      m_matchCase(new QCheckBox(tr("Case"))),
      m_wholeWords(new QCheckBox(tr("Words"))),
      m_outcome(makePlainLabel()) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    const auto addField = [&](QLineEdit* field, const QString& name, int line) {
        field->setAccessibleName(name);
        field->setPlaceholderText(name);
        layout->addWidget(field, line, 0);
    };
    const auto addButton = [&](const QString& text, int line, int column, auto action) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        connect(button, &QToolButton::clicked, this, action);
        layout->addWidget(button, line, column);
    };
    addField(m_sought, tr("Find"), 0);
    addField(m_replacement, tr("Replace with"), 1);
    addButton(tr("Previous"), 0, 1, &FindBar::findPrevious);
    addButton(tr("Next"), 0, 2, &FindBar::findNext);
    addButton(tr("Replace"), 1, 1, &FindBar::replaceOne);
    addButton(tr("All"), 1, 2, &FindBar::replaceAll);
    m_matchCase->setToolTip(tr("Tell upper case from lower case"));
    m_wholeWords->setToolTip(tr("Find whole words only"));
    m_outcome->setAccessibleName(tr("Outcome of the search"));
    layout->addWidget(m_matchCase, 0, 3);
    layout->addWidget(m_wholeWords, 0, 4);
    layout->addWidget(m_outcome, 1, 3, 1, 2);
    addButton(tr("Close"), 0, 5, &QWidget::hide);

    connect(m_sought, &QLineEdit::textEdited, this, &FindBar::findHere);
    connect(m_matchCase, &QCheckBox::toggled, this, &FindBar::findHere);
    connect(m_wholeWords, &QCheckBox::toggled, this, &FindBar::findHere);
    connect(m_sought, &QLineEdit::returnPressed, this, &FindBar::findNext);
    connect(m_replacement, &QLineEdit::returnPressed, this, &FindBar::replaceOne);
    hide();
}

void FindBar::open() {
    const CodeEditor* editor = m_tabs.currentEditor();
    if (editor == nullptr) return;
    const QString selected = editor->selectedText();
    if (!selected.isEmpty() && !selected.contains('\n')) m_sought->setText(selected);
    show();
    m_sought->selectAll();
    m_sought->setFocus();
}

void FindBar::findNext() {
    if (CodeEditor* editor = m_tabs.currentEditor()) select(*editor, selectionEnd(*editor), true);
}

void FindBar::findPrevious() {
    if (CodeEditor* editor = m_tabs.currentEditor())
        select(*editor, selectionStart(*editor), false);
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) return QWidget::keyPressEvent(event);
    hide();
    if (CodeEditor* editor = m_tabs.currentEditor()) editor->setFocus();
}

std::optional<FindBar::Match> FindBar::search(CodeEditor& editor, long from, long to) const {
    const std::string sought = m_sought->text().toStdString();
    if (sought.empty()) return std::nullopt;
    editor.SendScintilla(CodeEditor::SCI_SETSEARCHFLAGS,
                         (m_matchCase->isChecked() ? CodeEditor::SCFIND_MATCHCASE : 0) |
                             (m_wholeWords->isChecked() ? CodeEditor::SCFIND_WHOLEWORD : 0));
    editor.SendScintilla(CodeEditor::SCI_SETTARGETRANGE, from, to);
    const long start =
        editor.SendScintilla(CodeEditor::SCI_SEARCHINTARGET, sought.size(), sought.data());
    if (start < 0) return std::nullopt;
    return Match(start, editor.SendScintilla(CodeEditor::SCI_GETTARGETEND));
}

void FindBar::select(CodeEditor& editor, long from, bool forward) {
    const long end = forward ? editor.length() : 0;
    std::optional<Match> match = search(editor, from, end);
    if (!match) match = search(editor, editor.length() - end, end);
    if (match) editor.SendScintilla(CodeEditor::SCI_SETSEL, match->first, match->second);
    m_outcome->setText(match || m_sought->text().isEmpty() ? QString() : tr("Not found"));
}

void FindBar::findHere() {
    if (CodeEditor* editor = m_tabs.currentEditor()) select(*editor, selectionStart(*editor), true);
}

void FindBar::replaceOne() {
    CodeEditor* editor = m_tabs.currentEditor();
    if (editor == nullptr) return;
    const Match selected(selectionStart(*editor), selectionEnd(*editor));
    if (search(*editor, selected.first, selected.second) != selected) return findHere();
    const std::string replacement = m_replacement->text().toStdString();
    editor->replaceBytes(selected.first, selected.second - selected.first, replacement);
    select(*editor, selected.first + std::ssize(replacement), true);
}

void FindBar::replaceAll() {
    CodeEditor* editor = m_tabs.currentEditor();
    if (editor == nullptr) return;
    const std::string replacement = m_replacement->text().toStdString();
    int count = 0;
    editor->beginUndoAction();
    for (long from = 0; const auto match = search(*editor, from, editor->length()); ++count) {
        editor->replaceBytes(match->first, match->second - match->first, replacement);
        from = match->first + std::ssize(replacement);
    }
    editor->endUndoAction();
    m_outcome->setText(tr("%1 replaced").arg(count));
}

}  // namespace hone
