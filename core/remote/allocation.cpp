#include "core/remote/allocation.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "core/base/command.h"
#include "core/remote/device_name.h"
#include "core/schedule/inspect.h"

namespace hone {

Allocation findAllocation(Language language, Control& control) {
    const char* list = std::getenv("SLURM_JOB_NODELIST");
    if (list == nullptr)
        throw InputError("--slurm works inside an allocation; start Hone with salloc or sbatch");
    const CommandOutput nodes = runProgram({{"scontrol", "show", "hostnames", list}});
    if (!nodes.failure.empty()) throw Error("scontrol failed: " + nodes.err);
    std::vector<std::future<Inventory>> inventories;
    for (const std::string_view node : split(trimmed(nodes.out), '\n'))
        inventories.push_back(std::async(std::launch::async, listDevicesAt,
                                         fmt::format("{}{}", slurmPrefix, node),
                                         std::ref(control)));

    Allocation allocation;
    std::vector<DeviceInfo> found;
    for (std::future<Inventory>& inventory : inventories) {
        try {
            for (DeviceInfo& device : inventory.get().devices) {
                if (runsOn(language, device.api)) found.push_back(std::move(device));
            }
        } catch (const Error& error) {
            if (control.stopped()) throw;
            allocation.notes.push_back(fmt::format("A node is left out: {}", error.what()));
        }
    }
    if (found.empty())
        throw Error(fmt::format("no device of the allocation runs {} kernels. {}",
                                labelOf(language), join(allocation.notes, " ")));
    // One GPU may be reached through several APIs.
    const DeviceInfo best = std::ranges::min(found, {}, [&](const DeviceInfo& device) {
        return std::tuple(device.isCpu, device.api != nativeApi(language), device.api);
    });
    for (const DeviceInfo& device : found) {
        const bool suits = best.isCpu ? DeviceName(device.id).local == DeviceName(best.id).local
                                      : device.api == best.api && !device.isCpu;
        if (suits) allocation.devices.push_back(device.id);
    }
    return allocation;
}

}  // namespace hone
