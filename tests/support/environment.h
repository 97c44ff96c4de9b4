#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace hone::test {

/// A new folder that is removed, with its content, at the end of the scope.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// Writes `name`, making its folders, and returns its full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view content);

private:
    std::filesystem::path m_path;
};

std::filesystem::path sourceFolder();
std::filesystem::path binaryFolder();

/// Prints a line that starts with "SKIPPED", which `./dev test` repeats at its end.
void reportSkip(std::string_view reason);

/// A path below $HONE_SHARED_DATA (default ../shared/data). Reports a skip where it is absent.
std::optional<std::filesystem::path> sharedData(const std::filesystem::path& name);

}  // namespace hone::test
