#pragma once

/// The part of NVIDIA's management library that Hone calls. It comes with the driver, but its
/// header does not.
namespace hone::nvml {

using Device = struct DeviceRecord*;
enum class Result : int {
    Success = 0,
    InvalidArgument = 2,
    NotSupported = 3,
    NoPermission = 4,
    NotFound = 6
};
enum class Clock : int { Multiprocessor = 1, Memory = 2 };

inline constexpr unsigned instantPowerField = 186;

struct FieldValue {
    unsigned field = 0;
    unsigned scope = 0;
    long long timestamp = 0;
    long long latency = 0;
    int type = 0;
    Result result = Result::NotSupported;
    /// The start of a union of 8 bytes.
    alignas(8) unsigned value = 0;
};

// Power is in mW, energy in mJ, clocks in MHz.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
Result nvmlInit_v2();
const char* nvmlErrorString(Result result);
Result nvmlDeviceGetHandleByPciBusId_v2(const char* address, Device* device);
Result nvmlDeviceGetFieldValues(Device device, int count, FieldValue* values);
Result nvmlDeviceGetPowerUsage(Device device, unsigned* power);
Result nvmlDeviceGetTotalEnergyConsumption(Device device, unsigned long long* energy);
Result nvmlDeviceGetClockInfo(Device device, Clock which, unsigned* clock);
Result nvmlDeviceGetTemperature(Device device, int sensor, unsigned* celsius);
Result nvmlDeviceGetCurrentClocksThrottleReasons(Device device, unsigned long long* reasons);
Result nvmlDeviceGetSupportedMemoryClocks(Device device, unsigned* count, unsigned* clocks);
Result nvmlDeviceGetSupportedGraphicsClocks(Device device, unsigned memoryClock, unsigned* count,
                                            unsigned* clocks);
Result nvmlDeviceSetGpuLockedClocks(Device device, unsigned least, unsigned most);
Result nvmlDeviceResetGpuLockedClocks(Device device);
Result nvmlDeviceSetMemoryLockedClocks(Device device, unsigned least, unsigned most);
Result nvmlDeviceResetMemoryLockedClocks(Device device);
Result nvmlDeviceGetPowerManagementLimitConstraints(Device device, unsigned* least, unsigned* most);
Result nvmlDeviceGetPowerManagementLimit(Device device, unsigned* limit);
Result nvmlDeviceSetPowerManagementLimit(Device device, unsigned limit);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace hone::nvml
