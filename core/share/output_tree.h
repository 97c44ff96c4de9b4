#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace hone {

/// Files by their paths within a folder. One without content is a folder.
using OutputTree = std::map<std::filesystem::path, std::optional<std::string>>;

/// Makes `folder` if need be, and writes only within it: no symbolic link below it is followed.
/// A file that is there with the same content is left. Anything else in the way is an InputError,
/// before the first file is written. A file that starts with "#!" or is a program becomes
/// executable.
void writeTree(const std::filesystem::path& folder, const OutputTree& tree);

}  // namespace hone
