#include "backends/sensors/sensors.h"

#include "core/base/error.h"

namespace hone {
namespace {

constexpr const char* realSys = "/sys";

/// A Jetson may have a card too, but its own GPU is not on the PCI bus.
bool mayBeJetson(const DeviceInfo& device) {
    return device.api == Api::Cuda && device.pciAddress.ends_with(":00:00.0");
}

}  // namespace

std::unique_ptr<Sensor> openSensor(const DeviceInfo& device) {
    if (device.isCpu) return openRaplSensor(realSys);
    std::unique_ptr<Sensor> sensor = mayBeJetson(device) ? openJetsonSensor(realSys) : nullptr;
    if (!sensor) sensor = openNvmlSensor(device.pciAddress);
    return sensor ? std::move(sensor) : openAmdSmiSensor(device.pciAddress);
}

std::unique_ptr<Governor> openGovernor(const DeviceInfo& device) {
    std::unique_ptr<Governor> governor =
        mayBeJetson(device) ? openJetsonGovernor(realSys) : nullptr;
    if (!governor) governor = openNvmlGovernor(device.pciAddress);
    if (governor) return governor;
    throw Error(
        "Hone can set clocks and power limits only through NVML or on a Jetson, so not on " +
        device.id);
}

}  // namespace hone
