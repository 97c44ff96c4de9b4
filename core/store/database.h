#pragma once

#include <filesystem>
#include <functional>

#include "core/store/rows.h"

namespace hone::sql {

enum class Mode : std::uint8_t { Read, Write };

/// For writing, makes the file if need be. Throws InputError, and leaves the file untouched, where
/// it is not a database that this Hone knows. Use a connection from one thread at a time.
/// `keepWaiting` is asked often while another process has the file locked.
std::shared_ptr<sqlite3> open(const std::filesystem::path& file, Mode mode,
                              std::function<bool()> keepWaiting = {});

/// Whether the file's header asks for the write-ahead log. It takes no lock and makes no side file.
bool usesLog(sqlite3* database);

}  // namespace hone::sql
