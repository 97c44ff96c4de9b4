#pragma once

#include "core/share/attachments.h"

namespace hone {

/// What makes a project work in a plain tree that holds only its own files: attachments of the
/// kinds Portable, Folder and Home. Absolute paths, and those that take a detour through a symbolic
/// link or another folder, become direct ones. `sources` starts with the project file.
std::vector<Attachment> makePortable(const std::filesystem::path& project,
                                     std::span<const SourceFile> sources,
                                     std::span<const std::string> otherPaths);

/// The number of ".." at its start.
std::size_t climbOf(const std::filesystem::path& path);

}  // namespace hone
