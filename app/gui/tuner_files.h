#pragma once

#include <functional>

#include "core/import/import_results.h"

class QWidget;

namespace hone {

/// Whether a file is meant as another tuner's results, by its name and its first bytes.
bool looksLikeTunerResults(const std::filesystem::path& file);

/// Asks for the database, and for what the files may leave unsaid. With no `usual` database, it
/// suggests one beside the first file.
void askAboutImport(
    QWidget& window, std::span<const std::filesystem::path> files,
    const std::filesystem::path& usual,
    const std::function<void(const std::filesystem::path&, const ImportOptions&)>& use);

/// A line on all, and then the files' notes.
std::string describeImport(std::span<const ImportedFile> files,
                           const std::filesystem::path& database);

}  // namespace hone
