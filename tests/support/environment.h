#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "core/base/temporary_folder.h"

namespace hone::test {

class TempFolder : public TemporaryFolder {
public:
    /// Writes `name`, making its folders, and returns its full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view content);
};

std::filesystem::path sourceFolder();
std::filesystem::path binaryFolder();

/// Prints a line that starts with "SKIPPED", which `./dev test` repeats at its end.
void reportSkip(std::string_view reason);

/// A path below $HONE_SHARED_DATA (default ../shared/data). Reports a skip where it is absent.
std::optional<std::filesystem::path> sharedData(const std::filesystem::path& name);

}  // namespace hone::test
