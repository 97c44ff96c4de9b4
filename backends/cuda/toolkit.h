#pragma once

#include <filesystem>

#include "backends/library.h"
#include "core/measure/device_info.h"

/// Finds the parts of a CUDA toolkit, such that they suit each other, the driver and the GPU.
namespace hone::cuda {

inline constexpr int newestNvrtc = 13;

struct Nvrtc {
    explicit Nvrtc(Library opened);

    /// `target` is such as "sm_90" or "sm_90a".
    [[nodiscard]] bool knows(std::string_view target) const;
    /// For DeviceInfo::compiler.
    [[nodiscard]] std::string name() const;

    Library library;
    int major = 0;
    int minor = 0;
    /// 90 for sm_90, rising.
    std::vector<int> architectures;
};

/// The preferred NVRTC of at most this major version that knows `target` or, if none does, the
/// preferred one. Throws Error where there is none.
Nvrtc findNvrtc(int newestMajor, std::string_view target = "");

/// Of the NVRTC that compiles for it.
int majorVersionOf(const DeviceInfo& device);
/// Unless its headers are of another major version than that.
bool suits(const std::filesystem::path& toolkit, const DeviceInfo& device);
/// Those of cudaFolders() that suit it.
std::vector<std::filesystem::path> toolkitsFor(const DeviceInfo& device);
/// The folders of headers that go with an NVRTC; none where they aren't installed.
std::vector<std::filesystem::path> headersFor(const Nvrtc& nvrtc, const DeviceInfo& device);

/// From a toolkit, or else from wherever the loader finds it.
std::optional<Library> openToolkitLibrary(const std::string& file);

}  // namespace hone::cuda
