#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace hone {

/// The bytes of a file. Throws InputError at `namedAt`, the place that asked for it.
std::string readFile(const std::filesystem::path& path, const Location& namedAt = {});

/// The first line of a file in /proc or /sys; empty where it cannot be read.
std::string readSystemFile(const std::filesystem::path& path);

enum class Durability { Synced, Unsynced };

/// Replaces a file atomically, keeping its permissions and any symbolic link to it.
void writeFile(const std::filesystem::path& path, std::string_view content,
               Durability durability = Durability::Synced);

/// $XDG_CACHE_HOME/hone. It may not exist yet.
std::filesystem::path cacheFolder();

/// The folder of the running program.
std::filesystem::path programFolder();
/// Hone's headers, examples and suite: share/hone, beside that folder.
std::filesystem::path resourceFolder();

}  // namespace hone
