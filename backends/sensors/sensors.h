#pragma once

#include <filesystem>

#include "core/measure/device_info.h"
#include "core/power/sensor.h"

namespace hone {

/// Null where the device has none. Throws Error where it has one that this user may not read.
std::unique_ptr<Sensor> openSensor(const DeviceInfo& device);
/// Throws Error where Hone cannot change the device's settings.
std::unique_ptr<Governor> openGovernor(const DeviceInfo& device);

/// Each gives null where it doesn't know the device. `sys` is where sysfs is.
std::unique_ptr<Sensor> openNvmlSensor(const std::string& pciAddress);
std::unique_ptr<Governor> openNvmlGovernor(const std::string& pciAddress);
std::unique_ptr<Sensor> openAmdSmiSensor(const std::string& pciAddress);
std::unique_ptr<Sensor> openJetsonSensor(const std::filesystem::path& sys);
std::unique_ptr<Governor> openJetsonGovernor(const std::filesystem::path& sys);
std::unique_ptr<Sensor> openRaplSensor(const std::filesystem::path& sys);

}  // namespace hone
