#pragma once

#include <exception>
#include <functional>

#include "core/measure/device_info.h"
#include "core/schedule/control.h"

namespace hone {

/// Calls `work` with the position of each device: for all GPUs at once, each on a thread of its
/// own, and then for each CPU by itself, since the others' compilers would disturb its times.
/// Machines work at the same time. Returns what each call threw, if anything.
std::vector<std::exception_ptr> onEachDevice(const std::vector<std::string>& devices,
                                             Control& control,
                                             const std::function<void(std::size_t)>& work);

}  // namespace hone
