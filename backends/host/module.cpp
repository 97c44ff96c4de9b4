#include "backends/host/module.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/mman.h>

#include "core/measure/device.h"

namespace hone::host {
namespace {

/// The loader answers a path that it knows with the old library, and some libraries never unload.
/// So each load spells its path anew, with a count in binary.
std::string freshPathOf(const Descriptor& file) {
    static std::uint64_t loads = 0;
    std::string path = "/proc/self/fd/";
    for (std::uint64_t bits = ++loads; bits != 0; bits >>= 1) path += (bits & 1) != 0 ? "./" : "/";
    return path + std::to_string(file.get());
}

void pinLibrariesLoadedAfter(void* handle) {
    link_map* library = nullptr;
    if (dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&library)) != 0) return;
    while ((library = library->l_next) != nullptr)
        dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace

Module::Module(std::string_view image)
    : m_file(memfd_create("hone-function", MFD_CLOEXEC)), m_handle(nullptr, dlclose) {
    while (!image.empty()) {
        const ssize_t written = write(m_file.get(), image.data(), image.size());
        if (written < 0) throw systemError("cannot hold the compiled function in memory");
        image.remove_prefix(written);
    }
    // A library that was linked with -ffast-math changes the mode as it loads.
    const FloatModeKeeper keeper;
    m_handle.reset(dlopen(freshPathOf(m_file).c_str(), RTLD_NOW | RTLD_LOCAL));
    if (!m_handle) throw LaunchRefused(fmt::format("cannot load the function: {}", dlerror()));
    pinLibrariesLoadedAfter(m_handle.get());
}

void* Module::address(const char* name) const {
    return dlsym(m_handle.get(), name);
}

}  // namespace hone::host
