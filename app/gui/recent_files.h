#pragma once

#include <QStringList>

namespace hone {

/// The projects and databases that were opened last and still exist, newest first.
QStringList recentFiles();
void noteRecentFile(const QString& file);

}  // namespace hone
