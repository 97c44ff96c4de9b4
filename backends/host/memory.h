#pragma once

#include "core/measure/device.h"

namespace hone::host {

/// Page-aligned, between pages that fault, so that a stray write cannot creep into the worker's own
/// data. Null where there is no room.
std::unique_ptr<DeviceMemory> allocatePages(std::size_t bytes);

/// The first CUDA or HIP device, whose driver can lock pages. Throws LaunchRefused without one.
std::unique_ptr<Device> openPinningDevice();

}  // namespace hone::host
