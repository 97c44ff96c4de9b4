#include "backends/backends.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/cupti/profiler.h"

namespace hone {
namespace {

const std::array<std::unique_ptr<Backend>, 4>& allBackends() {
    static const std::array backends{makeCudaBackend(), makeHipBackend(), makeOpenClBackend(),
                                     makeHostBackend()};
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

Backend& backendFor(Api api) {
    return **std::ranges::find(allBackends(), api, &Backend::api);
}

std::unique_ptr<Profiler> openProfiler(Device& device, const DeviceInfo& info) {
    if (info.api == Api::Cuda) return cupti::makeProfiler(device, info);
    throw ProbeRefused(fmt::format("Hone cannot read the counters of {}", info.id));
}

Inventory takeInventory() {
    Inventory inventory;
    for (const auto& backend : allBackends()) addDevices(*backend, inventory);
    return inventory;
}

DeviceInfo findDevice(const std::string& id, Language language, bool compileOnly) {
    std::vector<Backend*> suitable;
    for (const auto& backend : allBackends()) {
        if (!runsOn(language, backend->api())) continue;
        suitable.insert(backend->api() == nativeApi(language) ? suitable.begin() : suitable.end(),
                        backend.get());
    }
    Inventory own;
    for (Backend* backend : suitable) {
        addDevices(*backend, own);
        // Starting the other drivers would only take time.
        for (const DeviceInfo& device : own.devices) {
            if (id.empty() ? !device.isCpu : device.id == id) return device;
        }
    }
    if (id.empty() && !own.devices.empty()) return own.devices.front();
    for (Backend* backend : suitable) {
        if (const auto target = compileOnly ? backend->target(id) : std::nullopt) return *target;
    }
    std::vector<std::string> ids;
    for (const DeviceInfo& device : own.devices) ids.push_back(device.id);
    const std::string_view kind = labelOf(language);
    if (ids.empty() && compileOnly && !id.empty() && id.find(':') == std::string::npos) {
        throw InputError(fmt::format("{} kernels cannot be compiled for '{}'", kind, id));
    }
    if (ids.empty()) {
        throw InputError(
            fmt::format("no device can run this {} kernel. {}", kind, join(own.missing, " ")));
    }
    throw InputError(fmt::format("'{}' is not a device that runs {} kernels; this machine has {}",
                                 id, kind, join(ids, ", ")));
}

}  // namespace hone
