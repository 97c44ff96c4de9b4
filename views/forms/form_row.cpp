#include "views/forms/form_row.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QToolButton>

#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/forms/problem_label.h"

namespace hone {
namespace {

constexpr int fieldGap = 4;
constexpr int rowButtonWidth = 22;

void nameButton(QToolButton* button, const QString& name) {
    if (button == nullptr) return;
    button->setAccessibleName(name);
    button->setToolTip(asTooltip(name));
}

}  // namespace

FormRow::FormRow(const RowSpec& spec, const ApplyChange& apply)
    : m_columnCount(spec.columns.size()),
      m_details(new QWidget),
      m_detailLayout(new QFormLayout(m_details)),
      m_problem(new ProblemLabel) {
    QVBoxLayout* layout = makeFlushColumn(this);
    auto* line = new QHBoxLayout;
    layout->addLayout(line);
    layout->addWidget(m_details);
    layout->insertWidget(spec.columns.empty() ? 2 : 1, m_problem);
    m_problem->setContentsMargins(2, 2, 0, fieldGap);

    // The gaps are inside the fields, so that columns line up whichever of them a row has.
    line->setSpacing(0);
    for (const FieldSpec& column : spec.columns) {
        FormField* field = m_fields.emplace_back(new FormField(column, apply));
        field->setContentsMargins(0, 0, fieldGap, 0);
        line->addWidget(field, column.stretch);
    }
    m_detailLayout->setContentsMargins({});
    m_detailLayout->setVerticalSpacing(3);
    for (const FieldSpec& detail : spec.details) {
        FormField* field = m_fields.emplace_back(new FormField(detail, apply));
        field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        QLabel* label = makePlainLabel(detail.label);
        label->setToolTip(asTooltip(detail.tip));
        m_detailLayout->addRow(label, field);
    }
    if (spec.columns.empty()) return;

    m_details->hide();
    m_detailLayout->setContentsMargins(16, fieldGap, rowButtonWidth, 2 * fieldGap);
    if (!spec.details.empty()) {
        line->addWidget(m_more = makeButton("…"));
        m_more->setCheckable(true);
        connect(m_more, &QToolButton::toggled, m_details, &QWidget::setVisible);
    }
    const auto onClick = [&](QToolButton* button, void (ProjectText::*change)(const KeyPath&)) {
        connect(button, &QToolButton::clicked, this, [this, apply, change] {
            apply(KeyPath(m_speltEntry), [&](ProjectText& project) { (project.*change)(m_entry); });
        });
    };
    if (spec.removable) {
        line->addWidget(m_remove = makeButton("×"));
        onClick(m_remove, &ProjectText::remove);
    }
    if (spec.movable) {
        m_moveUp = new QToolButton;
        m_moveUp->setText(tr("Move up"));
        m_detailLayout->addRow(tr("Order"), m_moveUp);
        onClick(m_moveUp, &ProjectText::moveUp);
    }
}

QToolButton* FormRow::makeButton(const QString& symbol) {
    auto* button = new QToolButton(this);
    button->setText(symbol);
    button->setAutoRaise(true);
    button->setFixedWidth(rowButtonWidth);
    // A click must end the typing in a field before it acts.
    button->setFocusPolicy(Qt::StrongFocus);
    return button;
}

QWidget* FormRow::makeTitles(const RowSpec& spec) {
    auto* titles = new QWidget;
    auto* line = new QHBoxLayout(titles);
    line->setContentsMargins({});
    line->setSpacing(0);
    for (const FieldSpec& column : spec.columns) {
        if (!column.roles.isEmpty() && !column.roles.contains("buffer") &&
            !column.roles.contains("launch"))
            continue;
        const bool shared = column.key == KeyPath{"size"} && column.roles.contains("local");
        QLabel* title = makePlainLabel(shared ? tr("Size or value") : column.label);
        title->setForegroundRole(QPalette::PlaceholderText);
        title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        title->setIndent(2);
        line->addWidget(title, column.stretch);
    }
    line->addSpacing(rowButtonWidth * (int{spec.removable} + int{!spec.details.empty()}));
    return titles;
}

void FormRow::showEntry(const ProjectText& project, const KeyPath& entry, const QString& owner) {
    m_entry = entry;
    m_speltEntry = project.resolve(entry);
    const QString role = QString::fromStdString(project.read(entry, Notation::Role));
    for (std::size_t at = 0; FormField * field : m_fields) {
        const bool applies = field->spec().roles.isEmpty() || field->spec().roles.contains(role);
        field->showEntry(project, entry, owner);
        if (at++ < m_columnCount) {
            field->setVisible(applies);
        } else {
            m_detailLayout->setRowVisible(field, applies);
        }
    }
    nameButton(m_more, tr("More about %1").arg(owner));
    nameButton(m_remove, tr("Remove %1").arg(owner));
    nameButton(m_moveUp, tr("Move %1 up").arg(owner));
    if (m_moveUp != nullptr) m_moveUp->setEnabled(entry.back().index > 0);
}

bool FormRow::showAtField(const ProjectProblem& problem) {
    const QString cause = QString::fromStdString(problem.cause);
    FormField* blamed = nullptr;
    for (FormField* field : m_fields) {
        const FieldSpec& spec = field->spec();
        if (spec.notation == Notation::Role || spec.look == FieldSpec::Look::Caption) continue;
        // In `tile = [1, 2]`, the name and the values have one path.
        const bool matches = spec.notation == Notation::Name
                                 ? problem.path == field->speltPath() && cause.contains(" name") &&
                                       !cause.contains("unknown name")
                                 : isWithin(problem.path, field->speltPath());
        if (matches && blamed == nullptr) blamed = field;
    }
    if (blamed == nullptr) return false;
    blamed->setProblem(cause);
    m_problem->setProblem(cause);
    if (m_more != nullptr && m_details->isAncestorOf(blamed)) m_more->setChecked(true);
    return true;
}

bool FormRow::showAtEntry(const ProjectProblem& problem) {
    if (!isWithin(problem.path, m_speltEntry)) return false;
    m_problem->setProblem(QString::fromStdString(problem.cause));
    return true;
}

void FormRow::clearProblem() {
    m_problem->setProblem({});
    for (FormField* field : m_fields) field->setProblem({});
}

QWidgetList FormRow::controls() const {
    QWidgetList controls;
    for (const FormField* field : m_fields) controls << field->control();
    controls.insert(static_cast<qsizetype>(m_columnCount), m_remove);
    controls.insert(static_cast<qsizetype>(m_columnCount), m_more);
    controls << m_moveUp;
    controls.removeIf([](const QWidget* control) {
        return control == nullptr || control->focusPolicy() == Qt::NoFocus;
    });
    return controls;
}

}  // namespace hone
