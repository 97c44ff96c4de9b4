#pragma once

#include "core/measure/profiler.h"

namespace hone {

std::unique_ptr<Backend> makeCudaBackend();
std::unique_ptr<Backend> makeHipBackend();
std::unique_ptr<Backend> makeOpenClBackend();
std::unique_ptr<Backend> makeHostBackend();

Backend& backendFor(Api api);

/// Throws ProbeRefused where Hone cannot read the device's counters.
std::unique_ptr<Profiler> openProfiler(Device& device, const DeviceInfo& info);

Inventory takeInventory();

/// The device `id`, or with no id the first GPU for the language, else its first device. With
/// `compileOnly`, a target such as sm_90 will do. Throws InputError.
DeviceInfo findDevice(const std::string& id, Language language, bool compileOnly);

}  // namespace hone
