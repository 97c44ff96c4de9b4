#pragma once

#include "backends/gpu/runtime.h"

namespace hone::gpu {

/// The launches that `enqueue` makes, not run, but as a graph that is on the device.
Handle captureGraph(Runtime& runtime, const std::function<void()>& enqueue);

}  // namespace hone::gpu
