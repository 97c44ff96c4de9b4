#pragma once

#include "core/project/load.h"

namespace hone::guessing {

/// Reads a source file with its headers. For those that are not beside it, it tries the folders
/// where repositories keep theirs, such as ../../Common. Those that helped are added to `folders`,
/// relative to the file's own.
std::shared_ptr<const Source> loadFindingHeaders(const std::filesystem::path& file,
                                                 Language language, const LoadOptions& options,
                                                 std::vector<std::filesystem::path>& folders);

}  // namespace hone::guessing
