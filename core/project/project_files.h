#pragma once

#include "core/project/load.h"

namespace hone {

/// The files that a project names. Paths are absolute or relative to the project's folder.
class ProjectFiles {
public:
    /// `options` must outlive this.
    ProjectFiles(const std::filesystem::path& project, const LoadOptions& options);

    [[nodiscard]] bool exists(const std::filesystem::path& name) const;
    /// The unsaved text, if there is any, and else the file's bytes.
    [[nodiscard]] std::string read(const std::filesystem::path& name,
                                   const Location& namedAt) const;
    /// The same, but refuses what cannot be source code, and more than `mostBytes`.
    [[nodiscard]] std::string readText(const std::filesystem::path& name, const Location& namedAt,
                                       std::size_t mostBytes) const;
    /// In bytes; 0 for what is no plain file.
    [[nodiscard]] std::uintmax_t size(const std::filesystem::path& name) const;
    /// A path that the process can open, and that the user will recognise.
    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& name) const;
    /// The normal path from the project's folder.
    [[nodiscard]] std::filesystem::path relative(const std::filesystem::path& name) const;

private:
    [[nodiscard]] std::filesystem::path absolute(const std::filesystem::path& name) const;
    [[nodiscard]] const std::string* unsaved(const std::filesystem::path& name) const;

    std::filesystem::path m_folder;
    const LoadOptions* m_options;
};

}  // namespace hone
