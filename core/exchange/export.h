#pragma once

#include <ostream>

#include "core/store/store.h"

namespace hone {

std::vector<std::string> exportFormats();
/// The customary one, with its dot.
std::string exportExtension(const std::string& format);

/// Writes these runs in one of exportFormats(): all results (csv, json), those of the fullest run
/// (t4, cache), or the winners (wisdom, header). Returns sentences on what it left out. Throws
/// InputError where the format cannot hold them.
std::vector<std::string> exportRuns(const Store& store, std::span<const Run> runs,
                                    const std::string& format, std::ostream& out);
/// The same into a file, which is replaced only once all is written.
std::vector<std::string> exportRuns(const Store& store, std::span<const Run> runs,
                                    const std::string& format, const std::filesystem::path& file);

}  // namespace hone
