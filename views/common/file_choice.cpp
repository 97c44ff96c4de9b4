#include "views/common/file_choice.h"

#include <QFileDialog>

namespace hone {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const PathUser& use) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [use](const QString& file) { use(file.toStdString()); });
    return dialog;
}

}  // namespace

void chooseFileToOpen(QWidget* parent, const QString& title, const QStringList& filters,
                      const std::filesystem::path& folder, const PathUser& use) {
    QFileDialog* dialog = makeFileDialog(parent, title, use);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(filters);
    if (!folder.empty()) dialog->setDirectory(QString::fromStdString(folder));
    dialog->open();
}

void chooseFileToSave(QWidget* parent, const QString& title, const QStringList& filters,
                      const PathUser& use) {
    QFileDialog* dialog = makeFileDialog(parent, title, use);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    const auto follow = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    follow(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    dialog->open();
}

void chooseFolder(QWidget* parent, const QString& title, const PathUser& use) {
    QFileDialog* dialog = makeFileDialog(parent, title, use);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->setDirectory(QDir::home());
    dialog->open();
}

}  // namespace hone
