#include "backends/hip/rocm.h"

#include <cstdlib>

namespace hone::hip {

std::vector<std::filesystem::path> rocmFolders() {
    std::vector<std::filesystem::path> folders{HONE_ROCM_ROOT, "/opt/rocm"};
    const char* chosen = std::getenv("ROCM_PATH");
    if (chosen != nullptr && *chosen != '\0') folders.emplace(folders.begin(), chosen);
    return folders;
}

}  // namespace hone::hip
