#include "core/base/toolkits.h"

#include <cstdlib>

#include "core/base/command.h"
#include "core/base/files.h"

namespace hone {
namespace {

/// Those that `variables` name, and then lib/hone/NAME of this build or install. A build links
/// there to the toolkits that it was given, so that no path of its machine is in the program.
std::vector<std::filesystem::path> chosenToolkits(std::initializer_list<const char*> variables,
                                                  std::string_view name) {
    std::vector<std::filesystem::path> folders;
    for (const char* variable : variables) {
        const char* folder = std::getenv(variable);
        if (folder != nullptr && *folder != '\0')
            folders.push_back(std::filesystem::absolute(folder));
    }
    folders.push_back(weakly_canonical(programFolder().parent_path() / "lib/hone" / name));
    return folders;
}

}  // namespace

std::vector<std::filesystem::path> cudaFolders() {
    std::vector<std::filesystem::path> folders = chosenToolkits({"CUDA_HOME", "CUDA_PATH"}, "cuda");
    folders.insert(folders.end(), {"/usr/local/cuda", "/opt/cuda"});
    if (const char* home = std::getenv("HOME")) {
        // CUDA 13's packages for pip share one folder, and those of 12 have one each.
        for (const char* part : {"cu13", "cuda_nvrtc", "cuda_runtime", "cuda_cupti"})
            folders.push_back(std::filesystem::path(home) / pipTarget / "nvidia" / part);
    }
    return folders;
}

std::vector<std::filesystem::path> rocmFolders() {
    std::vector<std::filesystem::path> folders = chosenToolkits({"ROCM_PATH"}, "rocm");
    folders.emplace_back("/opt/rocm");
    return folders;
}

std::filesystem::path findToolkitProgram(const std::string& name,
                                         std::vector<std::filesystem::path> toolkits) {
    for (std::filesystem::path& toolkit : toolkits) toolkit /= "bin";
    return findProgram(name, std::move(toolkits));
}

}  // namespace hone
