#pragma once

#include "backends/gpu/runtime.h"

namespace hone::gpu {

std::unique_ptr<Device> makeDevice(std::unique_ptr<Runtime> runtime);

/// The 1 of "cuda:1".
int ordinalOf(const DeviceInfo& device);

}  // namespace hone::gpu
