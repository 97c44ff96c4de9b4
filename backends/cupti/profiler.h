#pragma once

#include "core/measure/profiler.h"

namespace hone::cupti {

/// For the CUDA device that this thread has opened. Throws ProbeRefused.
std::unique_ptr<Profiler> makeProfiler(Device& device, const DeviceInfo& info);

}  // namespace hone::cupti
