#include "views/common/form_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include "views/common/plain_text.h"

namespace hone {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& verb)
    : QDialog(parent), m_form(new QFormLayout), m_fault(makePlainLabel()) {
    setWindowTitle(title);
    setAccessibleName(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(34 * fontMetrics().height());
    m_fault->setAccessibleName(tr("Fault"));
    m_fault->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(verb);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(m_form);
    layout->addWidget(m_fault);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FormDialog::addField(const QString& label, QWidget* field) {
    field->setAccessibleName(QString(label).remove('&'));
    m_form->addRow(label, field);
}

void FormDialog::addRemark(const QString& text) {
    QLabel* remark = makePlainLabel(text);
    remark->setWordWrap(true);
    remark->setForegroundRole(QPalette::PlaceholderText);
    m_form->addRow(remark);
}

void FormDialog::ask(std::function<void()> use) {
    m_use = std::move(use);
    if (QLayoutItem* first = m_form->itemAt(0, QFormLayout::FieldRole)) first->widget()->setFocus();
    open();
}

void FormDialog::accept() {
    try {
        m_use();
        QDialog::accept();
    } catch (const std::exception& error) {
        m_fault->setText(QString::fromUtf8(error.what()));
    }
}

}  // namespace hone
