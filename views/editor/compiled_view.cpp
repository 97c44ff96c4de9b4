#include "views/editor/compiled_view.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

#include "core/analysis/outcome.h"
#include "core/schedule/inspect.h"
#include "views/common/flush_column.h"
#include "views/common/plain_text.h"
#include "views/common/theme.h"

namespace hone {

CompiledView::CompiledView(QAction* trust)
    : m_targetRow(new QWidget),
      m_target(new QComboBox),
      m_note(makePlainLabel()),
      m_configuration(makePlainLabel()),
      m_resources(makePlainLabel()),
      m_code(new QPlainTextEdit) {
    setWindowTitle(tr("Compiled"));
    m_configuration->setAccessibleName(tr("Compiled configuration"));
    m_resources->setAccessibleName(tr("Resources"));
    QFont bold = font();
    bold.setBold(true);
    m_resources->setFont(bold);
    m_code->setAccessibleName(tr("Assembly"));
    m_code->setReadOnly(true);
    m_code->setFrameShape(QFrame::NoFrame);
    m_code->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_code->setFont(codeFont());
    m_code->setTabStopDistance(4 * m_code->fontMetrics().horizontalAdvance(' '));

    m_note->setAccessibleName(tr("Compiler's note"));
    m_note->setForegroundRole(QPalette::PlaceholderText);

    m_target->setAccessibleName(tr("Compile for"));
    m_target->setToolTip(
        tr("A target needs its compiler, but no such device. Others can be typed."));
    m_target->setEditable(true);
    m_target->lineEdit()->setAccessibleName(tr("Target"));
    m_target->setInsertPolicy(QComboBox::NoInsert);
    m_target->setCompleter(nullptr);
    m_target->setMinimumContentsLength(12);
    connect(m_target, &QComboBox::activated, this, &CompiledView::chooseTarget);
    connect(m_target->lineEdit(), &QLineEdit::editingFinished, this, &CompiledView::chooseTarget);
    auto* choice = new QHBoxLayout(m_targetRow);
    choice->setContentsMargins({});
    choice->addWidget(makePlainLabel(m_target->accessibleName()));
    choice->addWidget(m_target);
    choice->addStretch();

    auto* offer = new QPushButton(tr("Trust and Compile"));
    connect(offer, &QPushButton::clicked, trust, &QAction::trigger);
    const auto showOffer = [offer, trust] {
        offer->setVisible(trust->isEnabled() && !trust->isChecked());
    };
    connect(trust, &QAction::changed, this, showOffer);

    auto* heading = new QVBoxLayout;
    heading->setContentsMargins(6, 6, 6, 6);
    heading->setSpacing(4);
    heading->addWidget(m_targetRow);
    m_targetRow->hide();
    for (QLabel* label : {m_resources, m_configuration, m_note}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        heading->addWidget(label);
    }
    heading->addWidget(offer, 0, Qt::AlignLeft);
    QVBoxLayout* layout = makeFlushColumn(this);
    layout->addLayout(heading);
    layout->addWidget(m_code, 1);
    showOffer();
}

CompiledView::~CompiledView() {
    // It reports its text as it loses the focus.
    m_target->lineEdit()->disconnect(this);
}

void CompiledView::showInspection(const QString& configuration, const Inspection& inspection) {
    const std::string resources =
        formatResources({.metrics = inspection.metrics, .limiter = inspection.limiter});
    const QString verdict =
        resources.empty() ? tr("It compiles") : QString::fromStdString(resources);
    m_resources->setText(inspection.compiled ? verdict : tr("It does not compile"));
    m_note->setText(tr("Target: %1. %2")
                        .arg(QString::fromStdString(inspection.target),
                             QString::fromStdString(inspection.note)));
    m_note->show();
    m_resources->show();
    m_configuration->setText(configuration);

    const QString text =
        QString::fromStdString(inspection.assembly.empty() ? inspection.log : inspection.assembly);
    const int top = m_code->verticalScrollBar()->value();
    m_code->setPlaceholderText(tr("This device's compiler gives no assembly."));
    m_code->setPlainText(text);
    m_code->verticalScrollBar()->setValue(top);
}

void CompiledView::showReason(const QString& reason) {
    m_resources->hide();
    m_note->hide();
    m_configuration->setText(reason);
    m_code->setPlaceholderText({});
    m_code->clear();
}

void CompiledView::offerTargets(Language language) {
    QStringList targets{tr("The device")};
    if (runsOn(language, Api::Cuda))
        targets << "sm_80"
                << "sm_86"
                << "sm_89"
                << "sm_90"
                << "sm_100"
                << "sm_120";
    if (runsOn(language, Api::Hip))
        targets << "gfx90a"
                << "gfx942"
                << "gfx1100"
                << "gfx1201";
    if (std::exchange(m_offered, targets) == targets) return;
    m_chosenTarget.clear();
    m_target->clear();
    m_target->addItems(targets);
    m_targetRow->setVisible(targets.size() > 1);
}

void CompiledView::chooseTarget() {
    const QString typed = m_target->currentText().trimmed();
    const std::string target = typed == m_target->itemText(0) ? "" : typed.toStdString();
    if (target.empty()) m_target->setCurrentIndex(0);
    if (std::exchange(m_chosenTarget, target) != target) emit targetChosen();
}

}  // namespace hone
