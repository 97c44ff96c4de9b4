#pragma once

#include <QDir>
#include <filesystem>

namespace hone {

/// As a shell would take it: `~/` is the home folder.
inline std::filesystem::path typedPath(const QString& text) {
    QString name = text.trimmed();
    if (name.startsWith("~/")) name.replace(0, 1, QDir::homePath());
    return name.toStdString();
}

}  // namespace hone
