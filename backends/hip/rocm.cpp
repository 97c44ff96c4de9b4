#include "backends/hip/rocm.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/toolkits.h"

namespace hone::hip {

Library openRocmLibrary(std::string_view name, std::string_view title) {
    std::vector<std::filesystem::path> folders;
    for (const std::filesystem::path& root : rocmFolders())
        folders.insert(folders.end(), {root / "lib", root / "lib64"});
    folders.emplace_back();
    std::string problem = fmt::format("found no {}", title);
    for (const std::filesystem::path& folder : folders) {
        for (const int major : {7, 6}) {
            const std::filesystem::path file = folder / fmt::format("{}.so.{}", name, major);
            if (const auto library = Library::open(file)) return *library;
            std::error_code unreadable;
            if (exists(file, unreadable)) problem = Library::whyNotOpened();
        }
    }
    throw Error(fmt::format(
        "HIP: {}. Install ROCm 6 or 7, and set ROCM_PATH if it is not in /opt/rocm.", problem));
}

}  // namespace hone::hip
