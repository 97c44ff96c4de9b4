#pragma once

#include <filesystem>
#include <optional>

#include "core/store/records.h"

namespace hone {

struct Restored {
    /// Within the folder; deeper down if the project names files above its own folder.
    std::filesystem::path project;
    /// All of the project's files that are in place, and the data files that are not.
    std::vector<std::filesystem::path> files;
    std::vector<std::filesystem::path> missing;
    /// Nothing for a pack.
    std::optional<Run> run;
    /// Where a pack's results went, if it has any.
    std::filesystem::path database;
    /// What is missing or had to be changed, as sentences for the user.
    std::vector<std::string> notes;
};

/// Writes the project, sources and inputs of the run with this id into `folder`. With no id it
/// opens a pack, results included, or else takes the latest run that has files. It runs nothing,
/// overwrites nothing and writes nothing outside the folder. Throws InputError.
Restored restoreProject(const std::filesystem::path& database, std::optional<std::int64_t> run,
                        const std::filesystem::path& folder);

/// The `hone tune` that repeats the restored run, or tunes a pack's project, for a shell.
std::string repeatCommand(const Restored& restored);

}  // namespace hone
