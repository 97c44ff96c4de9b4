#include "backends/cuda/toolkit.h"

#include <fmt/core.h>
#include <nvrtc.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "core/base/error.h"
#include "core/base/toolkits.h"

namespace hone::cuda {
namespace {

using std::filesystem::path;

constexpr int oldestNvrtc = 12;
constexpr std::string_view namePrefix = "NVRTC ";

/// 0 unless `text` is `prefix` and then a number.
int numberAfter(std::string_view prefix, std::string_view text) {
    int number = 0;
    if (text.starts_with(prefix))
        std::from_chars(text.data() + prefix.size(), text.data() + text.size(), number);
    return number;
}

/// The last is empty, which leaves the search to the loader.
std::vector<path> libraryFolders() {
    std::vector<path> folders;
    for (const path& toolkit : cudaFolders()) {
        for (const char* lib : {"lib64", "lib", "extras/CUPTI/lib64"})
            folders.push_back(toolkit / lib);
    }
    folders.emplace_back();
    return folders;
}

/// The major version of a toolkit's headers; 0 where it has none.
int headerVersionOf(const path& toolkit) {
    std::ifstream header(toolkit / "include/cuda.h");
    for (std::string line; std::getline(header, line);) {
        if (const int version = numberAfter("#define CUDA_VERSION ", line)) return version / 1000;
    }
    return 0;
}

}  // namespace

Nvrtc::Nvrtc(Library opened) : library(opened) {
    int count = 0;
    HONE_SYMBOL(library, nvrtcVersion)(&major, &minor);
    HONE_SYMBOL(library, nvrtcGetNumSupportedArchs)(&count);
    architectures.resize(count);
    HONE_SYMBOL(library, nvrtcGetSupportedArchs)(architectures.data());
}

bool Nvrtc::knows(std::string_view target) const {
    return std::ranges::count(architectures, numberAfter("sm_", target)) > 0;
}

std::string Nvrtc::name() const {
    // NVRTC doesn't tell its patch level, so its size stands in for it.
    return fmt::format("{}{}.{} (build {:x})", namePrefix, major, minor, file_size(library.path()));
}

Nvrtc findNvrtc(int newestMajor, std::string_view target) {
    std::optional<Nvrtc> preferred;
    for (const path& folder : libraryFolders()) {
        for (int major = std::min(newestMajor, newestNvrtc); major >= oldestNvrtc; --major) {
            const auto library = Library::open(folder / fmt::format("libnvrtc.so.{}", major));
            if (!library) continue;
            Nvrtc nvrtc(*library);
            if (target.empty() || nvrtc.knows(target)) return nvrtc;
            if (!preferred) preferred = std::move(nvrtc);
        }
    }
    if (preferred) return *preferred;
    throw Error(fmt::format(
        "CUDA: found no NVRTC for this driver, which runs CUDA {} and older (Hone needs 12 or 13). "
        "Install that CUDA toolkit, or point CUDA_HOME at it. Without root: pip install --target "
        "~/{} 'cuda-toolkit[nvrtc,nvcc,cudart,cccl,cupti]=={}.*'",
        newestMajor, pipTarget, std::clamp(newestMajor, oldestNvrtc, newestNvrtc)));
}

int majorVersionOf(const DeviceInfo& device) {
    return numberAfter(namePrefix, device.compiler);
}

bool suits(const path& toolkit, const DeviceInfo& device) {
    const int version = headerVersionOf(toolkit);
    return version == 0 || version == majorVersionOf(device);
}

std::vector<path> toolkitsFor(const DeviceInfo& device) {
    std::vector<path> toolkits = cudaFolders();
    std::erase_if(toolkits, [&](const path& toolkit) { return !suits(toolkit, device); });
    return toolkits;
}

std::vector<path> headersFor(const Nvrtc& nvrtc, const DeviceInfo& device) {
    const path home = nvrtc.library.path().parent_path().parent_path();
    // CUDA 12's packages for pip lie side by side.
    std::vector<path> toolkits{home, home.parent_path() / "cuda_runtime"};
    std::ranges::copy(toolkitsFor(device), std::back_inserter(toolkits));
    for (const path& toolkit : toolkits) {
        if (!exists(toolkit / "include/cuda_fp16.h")) continue;
        if (toolkit.filename() != "cuda_runtime")
            return {toolkit / "include", toolkit / "include/cccl"};
        return {toolkit / "include", toolkit.parent_path() / "cuda_cccl/include",
                toolkit.parent_path() / "cuda_nvcc/include"};
    }
    return {};
}

std::optional<Library> openToolkitLibrary(const std::string& file) {
    for (const path& folder : libraryFolders()) {
        if (const auto library = Library::open(folder / file)) return library;
    }
    return {};
}

}  // namespace hone::cuda
