#include "app/gui/dialog_entries.h"

#include <QLineEdit>

#include "core/base/error.h"
#include "views/common/typed_path.h"

namespace hone {

std::vector<std::string> itemsBetweenCommas(const QLineEdit& field) {
    std::vector<std::string> items;
    for (const QString& item : field.text().split(',')) {
        if (!item.trimmed().isEmpty()) items.push_back(item.trimmed().toStdString());
    }
    return items;
}

std::filesystem::path databaseEntered(const QLineEdit& field, const std::filesystem::path& folder) {
    const std::filesystem::path name = typedPath(field.text());
    if (name.extension() != ".db") throw InputError("The file's name must end in .db.");
    return (folder / name).lexically_normal();
}

}  // namespace hone
