#pragma once

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace hone {

class CodeEditor;
class EditorTabs;

/// Finds and replaces in the current editor. It is hidden until opened.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(EditorTabs& tabs);

    /// Starts from the editor's selection, if that is within one line.
    void open();
    void findNext();
    void findPrevious();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A range of bytes.
    using Match = std::pair<long, long>;

    /// The first match from `from` towards `to`, which may lie before it.
    [[nodiscard]] std::optional<Match> search(CodeEditor& editor, long from, long to) const;
    /// Selects the next match from a position, going round the end of the text.
    void select(CodeEditor& editor, long from, bool forward);
    void findHere();
    void replaceOne();
    void replaceAll();

    EditorTabs& m_tabs;
    QLineEdit* m_sought;
    QLineEdit* m_replacement;
    QCheckBox* m_matchCase;
    QCheckBox* m_wholeWords;
    QLabel* m_outcome;
};

}  // namespace hone
