#pragma once

#include <filesystem>
#include <vector>

class QLineEdit;

namespace hone {

std::vector<std::string> itemsBetweenCommas(const QLineEdit& field);

/// A relative path starts at `folder`. Throws InputError unless it ends in .db, by which the window
/// knows a database.
std::filesystem::path databaseEntered(const QLineEdit& field, const std::filesystem::path& folder);

}  // namespace hone
