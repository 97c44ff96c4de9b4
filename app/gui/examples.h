#pragma once

#include <QString>
#include <filesystem>
#include <vector>

#include "core/project/project.h"

namespace hone {

struct Example {
    QString name;
    /// The comment that its project starts with.
    QString description;
    /// Among the program's resources.
    QString project;
};

std::vector<Example> examplesIn(Language language);

/// Copies an example's folder into `parent`, and returns the copy's project. Files that are already
/// there stay as they are. Throws if it cannot write.
std::filesystem::path copyExample(const QString& project, const std::filesystem::path& parent);

}  // namespace hone
