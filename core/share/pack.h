#pragma once

#include <filesystem>

#include "core/share/merge.h"

namespace hone {

struct PackOptions {
    /// Whose results go in. Empty: the project's own, if it has one.
    std::filesystem::path database;
    bool results = true;
    /// Further files and folders, such as what a generator imports.
    std::vector<std::filesystem::path> extras;
};

struct Packed {
    /// From the project's folder.
    std::vector<std::string> files;
    MergeReport results;
    /// What was left out, as sentences for the user.
    std::vector<std::string> notes;
};

/// Makes a Hone database that also holds the project with the files of all its kernels, for
/// restoreProject() to open. It runs nothing and overwrites nothing. Throws InputError.
Packed packProject(const std::filesystem::path& project, const std::filesystem::path& output,
                   const PackOptions& options = {});

}  // namespace hone
