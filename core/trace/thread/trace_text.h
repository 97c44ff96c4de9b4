#pragma once

#include <filesystem>
#include <string>

namespace hone::att {

/// A file's text, unpacked if it is gzipped and without a byte-order mark. Throws InputError, also
/// past 1 GiB.
std::string readText(const std::filesystem::path& file);

/// The same for its first few lines; empty where it cannot be read.
std::string peekText(const std::filesystem::path& file);

}  // namespace hone::att
