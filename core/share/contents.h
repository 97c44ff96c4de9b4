#pragma once

#include <optional>
#include <string>

struct sqlite3;

/// The table `contents`, which holds each distinct file once. A key is the file's hash, with a
/// suffix if it is compressed.
namespace hone {

/// Compresses `bytes` if that halves them. Returns the key.
std::string storeContent(sqlite3* database, const std::string& hash, std::string_view bytes);
/// Nothing if it is not kept. Throws InputError if it is damaged; `path` is for that message.
std::optional<std::string> loadContent(sqlite3* database, const std::string& hash,
                                       const std::string& path);
/// The file from a row of the table; nothing unless it has the key's hash.
std::optional<std::string> unpackContent(std::string_view key, std::string_view stored);

}  // namespace hone
