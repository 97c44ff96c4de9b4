#pragma once

#include <filesystem>
#include <vector>

namespace hone::sysfs {

/// Sorted; none where there is no such folder.
std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder);
/// Without its line end or closing zero byte; empty where it cannot be read.
std::string textOf(const std::filesystem::path& file);
/// NaN where it cannot be read.
double numberOf(const std::filesystem::path& file);
/// Throws Error.
void write(const std::filesystem::path& file, const std::string& text);

}  // namespace hone::sysfs
