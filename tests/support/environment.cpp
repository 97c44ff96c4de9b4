#include "tests/support/environment.h"

#include <fmt/core.h>

#include <cstdlib>

#include "core/base/error.h"
#include "core/base/files.h"

namespace hone::test {

std::filesystem::path TempFolder::write(const std::filesystem::path& name,
                                        std::string_view content) {
    std::filesystem::path file = path() / name;
    std::filesystem::create_directories(file.parent_path());
    writeFile(file, content);
    return file;
}

std::filesystem::path sourceFolder() {
    return HONE_SOURCE_DIR;
}

std::filesystem::path binaryFolder() {
    return HONE_BINARY_DIR;
}

void reportSkip(std::string_view reason) {
    fmt::print("SKIPPED: {}\n", reason);
}

std::optional<std::filesystem::path> sharedData(const std::filesystem::path& name) {
    const char* folder = std::getenv("HONE_SHARED_DATA");
    const auto path = (folder != nullptr ? folder : sourceFolder() / "../shared/data") / name;
    if (std::filesystem::exists(path)) return path;
    reportSkip(fmt::format("{} is not in HONE_SHARED_DATA", name.string()));
    return std::nullopt;
}

}  // namespace hone::test
