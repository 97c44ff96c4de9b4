#include "views/history/label_dialog.h"

#include <QLineEdit>
#include <QPlainTextEdit>

#include "views/common/form_dialog.h"

namespace hone {

void askAboutLabel(QWidget* parent, const std::string& label, const std::string& notes,
                   const std::string& gitCommit,
                   const std::function<void(const Relabelling&)>& use) {
    auto* dialog = new FormDialog(parent, QObject::tr("Label and Notes"), QObject::tr("Save"));
    QLineEdit* name =
        dialog->add(QObject::tr("&Label"), new QLineEdit(QString::fromStdString(label)));
    QPlainTextEdit* text =
        dialog->add(QObject::tr("&Notes"), new QPlainTextEdit(QString::fromStdString(notes)));
    text->setTabChangesFocus(true);
    if (!gitCommit.empty()) {
        dialog->add(QObject::tr("Commit"), new QLineEdit(QString::fromStdString(gitCommit)))
            ->setReadOnly(true);
    }
    dialog->ask([use, name, text, nameWas = name->text(), textWas = text->toPlainText()] {
        Relabelling change;
        if (name->text() != nameWas) change.label = name->text().toStdString();
        if (text->toPlainText() != textWas) change.notes = text->toPlainText().toStdString();
        if (change.label || change.notes) use(change);
    });
}

}  // namespace hone
