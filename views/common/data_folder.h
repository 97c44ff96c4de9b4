#pragma once

#include <QStandardPaths>
#include <filesystem>

namespace hone {

/// $XDG_DATA_HOME/hone. It may not exist yet.
inline std::filesystem::path dataFolder() {
    return std::filesystem::path(
               QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)
                   .toStdString()) /
           "hone";
}

}  // namespace hone
