#pragma once

#include "core/base/cpp_text.h"
#include "core/measure/device_info.h"
#include "core/measure/trial.h"

namespace hone {

/// The file that holds an argument's content, in a stand-alone program's folder.
std::string inputFileOf(const Launch& launch, const BoundArgument& argument);

/// The main.cpp of a stand-alone program, in the terms of resources/standalone. `load` is the
/// arguments of Device::load(). Throws InputError for what those headers cannot launch.
std::string mainSource(const Launch& launch, const DeviceInfo& device, const std::string& load);

}  // namespace hone
