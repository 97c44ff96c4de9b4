#include "views/editor/compiled_view.h"

#include <QAction>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

#include "core/analysis/outcome.h"
#include "core/schedule/inspect.h"
#include "views/common/plain_text.h"
#include "views/common/theme.h"

namespace hone {

CompiledView::CompiledView(QAction* trust)
    : m_configuration(makePlainLabel()), m_resources(makePlainLabel()), m_code(new QPlainTextEdit) {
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

    auto* offer = new QPushButton(tr("Trust and Compile"));
    connect(offer, &QPushButton::clicked, trust, &QAction::trigger);
    const auto showOffer = [offer, trust] {
        offer->setVisible(trust->isEnabled() && !trust->isChecked());
    };
    connect(trust, &QAction::changed, this, showOffer);

    auto* heading = new QVBoxLayout;
    heading->setContentsMargins(6, 6, 6, 6);
    heading->setSpacing(4);
    for (QLabel* label : {m_resources, m_configuration}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        heading->addWidget(label);
    }
    heading->addWidget(offer, 0, Qt::AlignLeft);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(m_code, 1);
    showOffer();
}

void CompiledView::showInspection(const QString& configuration, const Inspection& inspection) {
    const std::string resources =
        formatResources({.metrics = inspection.metrics, .limiter = inspection.limiter});
    const QString verdict =
        resources.empty() ? tr("It compiles") : QString::fromStdString(resources);
    m_resources->setText(inspection.compiled ? verdict : tr("It does not compile"));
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
    m_configuration->setText(reason);
    m_code->setPlaceholderText({});
    m_code->clear();
}

}  // namespace hone
