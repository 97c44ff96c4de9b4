#include "backends/hip/rocm.h"

#include <cstdlib>

#include "backends/toolkits.h"

namespace hone::hip {

std::vector<std::filesystem::path> rocmFolders() {
    std::vector<std::filesystem::path> folders{ownToolkit("rocm"), "/opt/rocm"};
    const char* chosen = std::getenv("ROCM_PATH");
    if (chosen != nullptr && *chosen != '\0') folders.emplace(folders.begin(), chosen);
    return folders;
}

}  // namespace hone::hip
