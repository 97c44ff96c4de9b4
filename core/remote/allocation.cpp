#include "core/remote/allocation.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "core/base/command.h"
#include "core/remote/device_name.h"
#include "core/schedule/inspect.h"

namespace hone {

std::vector<std::string> allocatedPlaces(const Control& control) {
    const char* list = std::getenv("SLURM_JOB_NODELIST");
    if (list == nullptr || *list == '\0') return {};
    const CommandOutput nodes =
        runProgram({{"scontrol", "show", "hostnames", list}, {}, Seconds(60), [&] {
                        return control.stopped();
                    }});
    if (!nodes.failure.empty())
        throw Error("Slurm's scontrol failed: " + (nodes.err.empty() ? nodes.failure : nodes.err));
    std::vector<std::string> places;
    for (const std::string_view node : split(trimmed(nodes.out), '\n'))
        places.push_back(std::string(slurmPrefix).append(node));
    return places;
}

Allocation findAllocation(Language language, Control& control) {
    std::vector<std::future<Inventory>> inventories;
    for (const std::string& place : allocatedPlaces(control))
        inventories.push_back(
            std::async(std::launch::async, listDevicesAt, place, std::ref(control)));
    if (inventories.empty())
        throw InputError("--slurm works inside an allocation; start Hone with salloc or sbatch");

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
