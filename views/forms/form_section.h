#pragma once

#include "views/forms/form_row.h"

class QVBoxLayout;

namespace hone {

/// A title that folds, above a row for each entry and the settings that belong with them. Rows are
/// reused by position, so a change of the text moves neither the focus nor the view.
class FormSection : public QWidget {
public:
    FormSection(SectionSpec spec, ApplyChange apply);

    void showProject(const ProjectText& project);
    /// Whether one of its fields is to blame, and now shows the problem.
    bool showAtField(const ProjectProblem& problem);
    /// The same for an entry or a table as a whole.
    bool showNearby(const ProjectProblem& problem);
    void clearProblems();
    /// In the order of the Tab key.
    [[nodiscard]] QWidgetList controls() const;

private:
    void setOpen(bool open);
    void addEntry();
    void setRowCount(std::size_t count);

    SectionSpec m_spec;
    ApplyChange m_apply;
    QToolButton* m_title;
    QToolButton* m_add = nullptr;
    QWidget* m_body = nullptr;
    QWidget* m_columnTitles = nullptr;
    QVBoxLayout* m_rowLayout;
    std::vector<FormRow*> m_rows;
    FormRow* m_settings = nullptr;
    ProblemLabel* m_problem;
    std::vector<KeyPath> m_tables;
};

}  // namespace hone
