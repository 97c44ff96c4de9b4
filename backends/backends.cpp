#include "backends/backends.h"

#include <fmt/core.h>

#include <algorithm>

namespace hone {
namespace {

const std::array<std::unique_ptr<Backend>, 2>& allBackends() {
    static const std::array backends{makeCudaBackend(), makeOpenClBackend()};
    return backends;
}

void addDevices(Backend& backend, Inventory& inventory) {
    try {
        for (DeviceInfo& device : backend.devices()) inventory.devices.push_back(std::move(device));
    } catch (const Error& error) {
        inventory.missing.emplace_back(error.what());
    }
}

}  // namespace

Backend& backendFor(Language language) {
    return **std::ranges::find(allBackends(), language, &Backend::language);
}

Inventory takeInventory() {
    Inventory inventory;
    for (const auto& backend : allBackends()) addDevices(*backend, inventory);
    return inventory;
}

DeviceInfo findDevice(const std::string& id, Language language, bool compileOnly) {
    Backend& backend = backendFor(language);
    Inventory own;
    addDevices(backend, own);
    std::stable_partition(own.devices.begin(), own.devices.end(),
                          [](const auto& device) { return !device.isCpu; });
    std::vector<std::string> ids;
    for (const DeviceInfo& device : own.devices) {
        if (id.empty() || device.id == id) return device;
        ids.push_back(device.id);
    }
    if (const auto target = compileOnly ? backend.target(id) : std::nullopt) return *target;
    const char* kind = language == Language::Cuda ? "CUDA" : "OpenCL";
    if (ids.empty()) {
        throw InputError(
            fmt::format("no device can run this {} kernel. {}", kind, join(own.missing, " ")));
    }
    throw InputError(fmt::format("'{}' is not a device that runs {} kernels; this machine has {}",
                                 id, kind, join(ids, ", ")));
}

}  // namespace hone
