#include "views/forms/project_forms.h"

#include <QApplication>
#include <QBoxLayout>

#include <QLocale>
#include <QScrollArea>
#include <QStackedLayout>

#include "views/common/empty_state.h"
#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/forms/form_section.h"
#include "views/forms/problem_label.h"

namespace hone {
namespace {

QString countText(const Count& count) {
    const bool plain = count.exact && count.value < 1e15L;
    return plain ? QLocale(QLocale::English).toString(static_cast<qlonglong>(count.value))
                 : QString::fromStdString(count.text());
}

}  // namespace

ProjectForms::ProjectForms(QWidget* parent)
    : QWidget(parent),
      m_pages(new QStackedLayout(this)),
      m_explanation(makeEmptyState(tr("Open a project to see its forms."))),
      m_count(makePlainLabel()),
      m_problem(new ProblemLabel),
      m_scroll(new QScrollArea),
      m_reviewing([this](const QString& cause) {
          showReview({{{{}, cause.toStdString()}}});
      }) {
    setAccessibleName(tr("Project forms"));
    m_explanation->setMargin(24);
    m_count->setToolTip(tr("Those that meet every constraint, and all combinations of values."));
    m_count->setContentsMargins(10, 6, 10, 6);
    m_count->setMinimumWidth(1);
    m_problem->setContentsMargins(10, 0, 10, 6);

    auto* content = new QWidget;
    auto* sections = new QVBoxLayout(content);
    sections->setContentsMargins(4, 0, 6, 6);
    sections->setSpacing(2);
    for (SectionSpec& spec : sectionSpecs()) {
        sections->addWidget(m_sections.emplace_back(new FormSection(
            std::move(spec),
            [this](const KeyPath& place, const ProjectChange& change) { apply(place, change); })));
    }
    sections->addStretch();
    m_scroll->setWidget(content);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);

    auto* forms = new QWidget;
    QVBoxLayout* layout = makeFlushColumn(forms);
    layout->addWidget(m_count);
    layout->addWidget(m_problem);
    layout->addWidget(m_scroll, 1);
    m_pages->addWidget(m_explanation);
    m_pages->addWidget(forms);

    // Queued, since a new row gets the focus before it has its place.
    connect(
        qApp, &QApplication::focusChanged, this,
        [this, content] {
            QWidget* focused = QApplication::focusWidget();
            if (content->isAncestorOf(focused) && focused->visibleRegion().isEmpty()) {
                m_scroll->ensureWidgetVisible(focused);
            }
        },
        Qt::QueuedConnection);
    m_refreshSoon.setSingleShot(true);
    connect(&m_refreshSoon, &QTimer::timeout, this, &ProjectForms::refresh);
}

ProjectForms::~ProjectForms() {
    // A field that loses the focus as it is destroyed must not ask for an edit.
    for (QWidget* control : m_tabOrder) control->blockSignals(true);
}

void ProjectForms::showDocument(const std::filesystem::path& file, const std::string& text,
                                const LoadOptions& options) {
    m_file = file;
    m_text = text;
    m_options = options;
    m_refreshSoon.start();
}

void ProjectForms::refresh() {
    m_refreshSoon.stop();
    m_reviewing.cancel();
    if (lowerCase(m_file.extension().string()) == ".json") {
        explain(
            tr("This is a T1 file. Hone tunes it as it is, but has forms only for its own "
               "projects. Edit it as text."));
        return;
    }
    std::optional<ProjectText> project;
    try {
        project.emplace(m_text, m_options.kernel);
    } catch (const InputError& error) {
        const int line = error.location().line;
        explain(tr("The forms return once the project's text is mended.\n\n") +
                (line > 0 ? tr("Line %1: ").arg(line) : QString()) +
                QString::fromStdString(error.cause()));
        return;
    }
    if (!project->standsAlone()) {
        explain(tr("%1 is a variant or has a template, so it shares its keys with other kernels. "
                   "It has no forms: edit the project's text, in the tab of its file.")
                    .arg(QString::fromStdString(project->kernel().back().key)));
        return;
    }
    QWidgetList order;
    for (FormSection* section : m_sections) {
        section->showProject(*project);
        order << section->controls();
    }
    if (std::exchange(m_tabOrder, order) != order) {
        for (qsizetype at = 1; at < order.size(); ++at) setTabOrder(order[at - 1], order[at]);
    }
    m_pages->setCurrentIndex(1);

    LoadOptions options = m_options;
    options.kernel = project->kernel().back().key;
    m_reviewing.start(
        [file = m_file, text = m_text, options] { return reviewProject(file, text, options); },
        [this](const ProjectReview& review) { showReview(review); });
}

void ProjectForms::explain(const QString& text) {
    m_explanation->setText(text);
    m_pages->setCurrentWidget(m_explanation);
}

void ProjectForms::apply(const KeyPath& place, const ProjectChange& change) {
    std::string changed;
    try {
        ProjectText project(m_text, m_options.kernel);
        // A field that is put out of sight hands over what was typed, whatever is shown by then.
        if (project.standsAlone()) change(project);
        changed = project.text();
    } catch (const InputError& refusal) {
        m_reviewing.cancel();
        showProblems({{place, refusal.cause()}});
        return;
    }
    if (changed != m_text) {
        const TextPatch patch = patchBetween(m_text, changed);
        m_text = std::move(changed);
        emit edited(patch.offset, patch.length, patch.replacement);
    }
    refresh();
}

void ProjectForms::showReview(const ProjectReview& review) {
    QString count = tr("The configurations can't be counted");
    if (review.valid) {
        count = (review.valid->value == 1 ? tr("%1 valid configuration of %2")
                                          : tr("%1 valid configurations of %2"))
                    .arg(countText(*review.valid), countText(review.cartesian));
    }
    if (!review.problems.empty()) count += tr(" · something needs mending");
    m_count->setText(count);
    showProblems(review.problems);
}

void ProjectForms::showProblems(const std::vector<ProjectProblem>& problems) {
    m_problem->setProblem({});
    for (FormSection* section : m_sections) section->clearProblems();
    for (const ProjectProblem& problem : problems) {
        const auto shownBy = [&](bool (FormSection::*place)(const ProjectProblem&)) {
            return std::ranges::any_of(
                m_sections, [&](FormSection* section) { return (section->*place)(problem); });
        };
        if (!shownBy(&FormSection::showAtField) && !shownBy(&FormSection::showNearby)) {
            m_problem->setProblem(QString::fromStdString(problem.cause));
        }
    }
}

}  // namespace hone
