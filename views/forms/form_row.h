#pragma once

#include "core/authoring/review.h"
#include "views/forms/section_specs.h"

class QFormLayout;
class QToolButton;

namespace hone {

class ProblemLabel;

/// The fields of one entry, with what is wrong with it below them.
class FormRow : public QWidget {
public:
    FormRow(const RowSpec& spec, const ApplyChange& apply);

    /// The titles of the columns, to stand above such rows.
    static QWidget* makeTitles(const RowSpec& spec);

    void showEntry(const ProjectText& project, const KeyPath& entry, const QString& owner);
    /// Whether one of its fields is to blame, and now shows the problem.
    bool showAtField(const ProjectProblem& problem);
    /// The same for the entry as a whole.
    bool showAtEntry(const ProjectProblem& problem);
    void clearProblem();
    /// In the order of the Tab key.
    [[nodiscard]] QWidgetList controls() const;

private:
    QToolButton* makeButton(const QString& symbol);

    std::vector<FormField*> m_fields;
    std::size_t m_columnCount;
    QWidget* m_details;
    QFormLayout* m_detailLayout;
    ProblemLabel* m_problem;
    QToolButton* m_more = nullptr;
    QToolButton* m_remove = nullptr;
    QToolButton* m_moveUp = nullptr;
    KeyPath m_entry;
    KeyPath m_speltEntry;
};

}  // namespace hone
