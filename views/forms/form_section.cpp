#include "views/forms/form_section.h"

#include <QApplication>
#include <QBoxLayout>
#include <QToolButton>

#include "views/common/plain_text.h"
#include "views/forms/problem_label.h"

namespace hone {

FormSection::FormSection(SectionSpec spec, ApplyChange apply)
    : m_spec(std::move(spec)),
      m_apply(std::move(apply)),
      m_title(new QToolButton),
      m_rowLayout(new QVBoxLayout),
      m_problem(new ProblemLabel) {
    QFont bold = m_title->font();
    bold.setBold(true);
    m_title->setFont(bold);
    m_title->setAccessibleName(m_spec.title);
    m_title->setToolTip(asTooltip(m_spec.tip));
    m_title->setAutoRaise(true);
    m_title->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_title->setIconSize({10, 10});
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_title);
    heading->addStretch();

    m_body = new QWidget;
    auto* content = new QVBoxLayout(m_body);
    content->setContentsMargins(6, 0, 0, 8);
    content->setSpacing(3);
    if (!m_spec.settings.empty()) {
        content->addWidget(m_settings = new FormRow({.details = m_spec.settings}, m_apply));
    }
    if (m_spec.row.columns.size() > 1) {
        content->addWidget(m_columnTitles = FormRow::makeTitles(m_spec.row));
    }
    content->addLayout(m_rowLayout);
    content->addWidget(m_problem);
    if (m_spec.collection && m_spec.row.removable) {
        heading->addWidget(m_add = new QToolButton);
        m_add->setText(tr("Add %1").arg(m_spec.noun));
        m_add->setAccessibleName(m_add->text());
        m_add->setAutoRaise(true);
        m_add->setFocusPolicy(Qt::StrongFocus);
        connect(m_add, &QToolButton::clicked, this, &FormSection::addEntry);
    }

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(m_body);
    connect(m_title, &QToolButton::clicked, this, [this] { setOpen(m_body->isHidden()); });
    setOpen(m_spec.startsOpen);
}

void FormSection::setOpen(bool open) {
    m_body->setVisible(open);
    if (m_add != nullptr) m_add->setVisible(open);
    m_title->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    m_title->setAccessibleDescription(open ? tr("Open") : tr("Folded"));
}

void FormSection::addEntry() {
    const std::size_t before = m_rows.size();
    m_apply({}, [this](ProjectText& project) { project.add(m_spec.collection.value()); });
    if (m_rows.size() <= before) return;
    m_rows.back()->show();
    // As after a Tab, its text is selected for typing over.
    m_rows.back()->controls().front()->setFocus(Qt::TabFocusReason);
}

void FormSection::setRowCount(std::size_t count) {
    for (; m_rows.size() > count; m_rows.pop_back()) {
        FormRow* last = m_rows.back();
        if (last->isAncestorOf(QApplication::focusWidget())) {
            (m_add != nullptr ? m_add : m_title)->setFocus();
        }
        // One of its own buttons may be the cause.
        last->hide();
        last->deleteLater();
    }
    while (m_rows.size() < count) {
        m_rowLayout->addWidget(m_rows.emplace_back(new FormRow(m_spec.row, m_apply)));
    }
}

void FormSection::showProject(const ProjectText& project) {
    m_tables.clear();
    for (const std::string& table : m_spec.tables) m_tables.push_back(project.kernel() / table);
    std::vector<KeyPath> entries;
    if (m_spec.collection) {
        entries = project.entries(*m_spec.collection);
        m_tables.push_back(project.pathOf(*m_spec.collection));
    }
    std::erase_if(entries, [&](const KeyPath& entry) {
        return m_spec.onlyBuffers && project.read(entry, Notation::Role) != "buffer";
    });
    setRowCount(entries.size());
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const PathStep& step = entries[at].back();
        std::string name = step.key;
        if (step.isIndex) name = project.read(entries[at] / "name", Notation::Text);
        if (name.empty()) name = std::to_string(at + 1);
        m_rows[at]->showEntry(project, entries[at],
                              m_spec.noun + " " + QString::fromStdString(name));
    }
    if (m_settings != nullptr) m_settings->showEntry(project, project.kernel(), {});
    if (m_columnTitles != nullptr) m_columnTitles->setVisible(!entries.empty());
    const bool counted = m_settings == nullptr && !entries.empty();
    m_title->setText(counted ? tr("%1 (%2)").arg(m_spec.title).arg(entries.size()) : m_spec.title);
}

bool FormSection::showAtField(const ProjectProblem& problem) {
    const bool shown =
        (m_settings != nullptr && m_settings->showAtField(problem)) ||
        std::ranges::any_of(m_rows, [&](FormRow* row) { return row->showAtField(problem); });
    if (shown) setOpen(true);
    return shown;
}

bool FormSection::showNearby(const ProjectProblem& problem) {
    const auto holds = [&](const KeyPath& table) { return isWithin(problem.path, table); };
    if (std::ranges::none_of(m_tables, holds)) return false;
    if (std::ranges::none_of(m_rows, [&](FormRow* row) { return row->showAtEntry(problem); })) {
        m_problem->setProblem(QString::fromStdString(problem.cause));
    }
    setOpen(true);
    return true;
}

void FormSection::clearProblems() {
    m_problem->setProblem({});
    if (m_settings != nullptr) m_settings->clearProblem();
    for (FormRow* row : m_rows) row->clearProblem();
}

QWidgetList FormSection::controls() const {
    QWidgetList controls{m_title};
    if (m_add != nullptr) controls << m_add;
    if (m_settings != nullptr) controls << m_settings->controls();
    for (const FormRow* row : m_rows) controls << row->controls();
    return controls;
}

}  // namespace hone
