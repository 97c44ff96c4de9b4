#include "core/schedule/each_device.h"

#include <algorithm>
#include <thread>

#include "core/schedule/inspect.h"

namespace hone {

std::vector<std::exception_ptr> onEachDevice(const std::vector<std::string>& devices,
                                             const std::function<void(std::size_t)>& work) {
    const std::vector<DeviceInfo> known =
        devices.size() > 1 ? listDevices().devices : std::vector<DeviceInfo>();
    std::vector<std::exception_ptr> failures(devices.size());
    const auto attempt = [&](std::size_t at) {
        try {
            work(at);
        } catch (...) {
            failures[at] = std::current_exception();
        }
    };
    std::vector<std::size_t> alone;
    std::vector<std::jthread> threads;
    for (std::size_t at = 0; at < devices.size(); ++at) {
        const auto device = std::ranges::find(known, devices[at], &DeviceInfo::id);
        if (device != known.end() && !device->isCpu) {
            threads.emplace_back(attempt, at);
        } else {
            alone.push_back(at);
        }
    }
    threads.clear();
    for (const std::size_t at : alone) attempt(at);
    return failures;
}

}  // namespace hone
