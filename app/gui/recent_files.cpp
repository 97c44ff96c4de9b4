#include "app/gui/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace hone {
namespace {

constexpr const char* recentSetting = "projects/recent";

}  // namespace

QStringList recentFiles() {
    QStringList files = QSettings().value(recentSetting).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void noteRecentFile(const QString& file) {
    constexpr int mostKept = 12;
    QStringList files = QSettings().value(recentSetting).toStringList();
    files.removeAll(file);
    files.prepend(file);
    QSettings().setValue(recentSetting, files.mid(0, mostKept));
}

}  // namespace hone
