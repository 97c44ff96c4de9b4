#include "views/common/file_choice.h"

#include <QFileDialog>

namespace hone {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const PathUser& use) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (const QString shown = parent->window()->windowFilePath(); !shown.isEmpty())
        dialog->setDirectory(QFileInfo(shown).path());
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

void chooseFilesToOpen(QWidget* parent, const QString& title, const QStringList& filters,
                       const std::function<void(const std::vector<std::filesystem::path>&)>& use) {
    QFileDialog* dialog = makeFileDialog(parent, title, [](const std::filesystem::path&) {});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setNameFilters(filters);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, [use](const QStringList& names) {
        std::vector<std::filesystem::path> files;
        for (const QString& name : names) files.emplace_back(name.toStdString());
        use(files);
    });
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
    if (parent->window()->windowFilePath().isEmpty()) dialog->setDirectory(QDir::home());
    dialog->open();
}

std::filesystem::path unusedFolder(const std::filesystem::path& parent, const std::string& name) {
    std::filesystem::path folder = parent / name;
    for (int number = 2; exists(symlink_status(folder)); ++number)
        folder = parent / (name + "-" + std::to_string(number));
    return folder;
}

}  // namespace hone
