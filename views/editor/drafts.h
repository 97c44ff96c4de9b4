#pragma once

#include <filesystem>
#include <optional>

// The unsaved text of files, kept in the user's data folder by each file's absolute path.

namespace hone {

std::optional<std::string> readDraft(const std::filesystem::path& file);
/// Throws if it cannot be written.
void writeDraft(const std::filesystem::path& file, const std::string& text);
void dropDraft(const std::filesystem::path& file);

}  // namespace hone
