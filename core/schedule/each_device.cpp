#include "core/schedule/each_device.h"

#include <algorithm>
#include <thread>

#include "core/remote/device_name.h"
#include "core/schedule/inspect.h"

namespace hone {

std::vector<std::exception_ptr> onEachDevice(const std::vector<std::string>& devices,
                                             Control& control,
                                             const std::function<void(std::size_t)>& work) {
    // Only devices of one machine can disturb each other.
    std::map<std::string, std::vector<std::size_t>> byPlace;
    for (std::size_t at = 0; at < devices.size(); ++at)
        byPlace[DeviceName(devices[at]).place].push_back(at);
    std::vector<std::exception_ptr> failures(devices.size());
    const auto attempt = [&](std::size_t at) {
        try {
            work(at);
        } catch (...) {
            failures[at] = std::current_exception();
        }
    };
    const auto onMachine = [&](const std::string& place,
                               const std::vector<std::size_t>& positions) {
        std::vector<DeviceInfo> known;
        try {
            if (positions.size() > 1) known = listDevicesAt(place, control).devices;
        } catch (const Error&) {  // opening each device will say why
        }
        std::vector<std::size_t> alone;
        std::vector<std::jthread> threads;
        for (const std::size_t at : positions) {
            const auto device = std::ranges::find(known, devices[at], &DeviceInfo::id);
            if (device != known.end() && !device->isCpu) {
                threads.emplace_back(attempt, at);
            } else {
                alone.push_back(at);
            }
        }
        threads.clear();
        for (const std::size_t at : alone) attempt(at);
    };
    std::vector<std::jthread> machines;
    machines.reserve(byPlace.size());
    for (const auto& [place, positions] : byPlace)
        machines.emplace_back(onMachine, place, positions);
    machines.clear();
    return failures;
}

}  // namespace hone
