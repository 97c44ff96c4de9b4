#pragma once

#include <filesystem>

namespace hone {

/// A new folder that is removed, with its content, at the end of the scope.
class TemporaryFolder {
public:
    /// Throws Error where it cannot be made.
    explicit TemporaryFolder(
        const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
};

}  // namespace hone
