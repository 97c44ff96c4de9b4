#pragma once

#include <QTimer>
#include <QWidget>

#include "core/authoring/review.h"
#include "views/common/background_job.h"

class QLabel;
class QScrollArea;
class QStackedLayout;

namespace hone {

class FormSection;
class ProblemLabel;
class ProjectText;

/// A project's text as forms. The text is the document: the forms show it and ask for edits of it.
class ProjectForms : public QWidget {
    Q_OBJECT

public:
    explicit ProjectForms(QWidget* parent = nullptr);
    ~ProjectForms() override;

    /// Call it after every change of the text. The focus and the scroll position stay.
    void showDocument(const std::filesystem::path& file, const std::string& text,
                      const LoadOptions& options);

signals:
    /// One undo step: a range of bytes in the text last shown, and what replaces it.
    void edited(std::size_t offset, std::size_t length, const std::string& replacement);

private:
    void refresh();
    void explain(const QString& text);
    void apply(const KeyPath& place, const std::function<void(ProjectText&)>& change);
    void showReview(const ProjectReview& review);
    void showProblems(const std::vector<ProjectProblem>& problems);

    std::filesystem::path m_file;
    std::string m_text;
    LoadOptions m_options;

    QStackedLayout* m_pages;
    QLabel* m_explanation;
    QLabel* m_count;
    ProblemLabel* m_problem;
    QScrollArea* m_scroll;
    std::vector<FormSection*> m_sections;
    QWidgetList m_tabOrder;
    /// An editor replaces text in two steps, and the forms should not follow the first.
    QTimer m_refreshSoon;
    BackgroundJob m_reviewing;
};

}  // namespace hone
