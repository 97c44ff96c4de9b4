#include "app/gui/dialog_entries.h"

#include <QDir>
#include <QLineEdit>

#include "core/base/error.h"

namespace hone {

std::vector<std::string> itemsBetweenCommas(const QLineEdit& field) {
    std::vector<std::string> items;
    for (const QString& item : field.text().split(',')) {
        if (!item.trimmed().isEmpty()) items.push_back(item.trimmed().toStdString());
    }
    return items;
}

std::filesystem::path databaseEntered(const QLineEdit& field, const std::filesystem::path& folder) {
    QString name = field.text().trimmed();
    if (!name.endsWith(".db")) throw InputError("The file's name must end in .db.");
    if (name.startsWith("~/")) name.replace(0, 1, QDir::homePath());
    return (folder / name.toStdString()).lexically_normal();
}

}  // namespace hone
