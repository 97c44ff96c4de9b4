#include "app/gui/examples.h"

#include <QDir>

#include "core/base/files.h"

namespace hone {

std::vector<Example> examplesIn(Language language) {
    const QString ending = language == Language::OpenCl ? "-opencl.hone.toml" : ".hone.toml";
    std::vector<Example> examples;
    for (const QString& name : QDir(":/examples").entryList()) {
        QFile project(":/examples/" + name + "/" + name + ending);
        if (!project.open(QIODevice::ReadOnly)) continue;
        examples.push_back(
            {name, QString::fromUtf8(project.readLine()).mid(1).trimmed(), project.fileName()});
    }
    return examples;
}

std::filesystem::path copyExample(const QString& project, const std::filesystem::path& parent) {
    const QDir original = QFileInfo(project).dir();
    const std::filesystem::path folder = parent / original.dirName().toStdString();
    create_directories(folder);
    for (const QString& name : original.entryList()) {
        const std::filesystem::path copy = folder / name.toStdString();
        QFile file(original.filePath(name));
        if (!exists(copy) && file.open(QIODevice::ReadOnly))
            writeFile(copy, file.readAll().toStdString());
    }
    return folder / QFileInfo(project).fileName().toStdString();
}

}  // namespace hone
