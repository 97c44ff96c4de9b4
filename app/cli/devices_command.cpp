#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/common.h"
#include "core/exchange/json_values.h"
#include "core/schedule/inspect.h"

namespace hone::cli {

int devicesCommand(const DevicesArguments& arguments, bool json) {
    Inventory inventory = arguments.hosts.empty() ? listDevices() : Inventory();
    for (const std::string& host : arguments.hosts) {
        const Inventory there = listDevicesAt(host, interruptibleControl());
        std::ranges::copy(there.devices, std::back_inserter(inventory.devices));
        for (const std::string& missing : there.missing)
            inventory.missing.push_back(fmt::format("{}: {}", host, missing));
    }
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows;
    for (const DeviceInfo& device : inventory.devices) {
        const char* kind = device.isCpu ? "CPU" : "GPU";
        list.push_back({{"id", device.id},
                        {"name", device.name},
                        {"kind", kind},
                        {"memory_bytes", device.memoryBytes},
                        {"max_block_size", device.maxBlockSize},
                        {"driver", device.driver},
                        {"compiler", device.compiler}});
        rows.push_back(
            {device.id, device.name, kind, formatBytes(device.memoryBytes), device.driver});
    }
    fmt::print("{}", json ? jsonText(list) + "\n" : formatTable(rows));
    std::fflush(stdout);
    for (const std::string& missing : inventory.missing) fmt::print(stderr, "{}\n", missing);
    return 0;
}

}  // namespace hone::cli
