#include "backends/library.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include "core/base/error.h"

namespace hone {

std::optional<Library> Library::open(const std::string& name) {
    void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
    return handle != nullptr ? std::optional(Library(handle)) : std::nullopt;
}

std::string Library::whyNotOpened() {
    const char* reason = dlerror();
    return reason != nullptr ? reason : "";
}

void* Library::optionalSymbol(const char* name) const {
    return dlsym(m_handle, name);
}

void* Library::symbol(const char* name) const {
    void* address = optionalSymbol(name);
    if (address == nullptr) {
        throw Error(fmt::format("{} is too old: it lacks {}", path().string(), name));
    }
    return address;
}

std::filesystem::path Library::path() const {
    link_map* map = nullptr;
    dlinfo(m_handle, RTLD_DI_LINKMAP, static_cast<void*>(&map));
    return std::filesystem::canonical(map->l_name);
}

}  // namespace hone
