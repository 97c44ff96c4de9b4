#pragma once

#include "core/authoring/examples.h"
#include "core/measure/device_info.h"

namespace hone {

/// The examples that these devices can run, by name. Of one in CUDA and OpenCL, it is the first
/// that they can.
std::vector<Example> examplesFor(const Inventory& inventory);

}  // namespace hone
