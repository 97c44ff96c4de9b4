// A stand-in for libnvidia-ml, for the first GPU of tests/rocm/double, whose address no real bus
// has. Its settings are files in $HIP_DOUBLE_FOLDER, so that all processes share them.
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "backends/sensors/nvml.h"

namespace hone::nvml {
namespace {

std::filesystem::path fileOf(const char* name) {
    return std::filesystem::path(std::getenv("HIP_DOUBLE_FOLDER")) / name;
}

unsigned setting(const char* name, unsigned otherwise) {
    unsigned value = 0;
    return std::ifstream(fileOf(name)) >> value ? value : otherwise;
}

/// 0 undoes it.
Result change(const char* name, unsigned value) {
    if (exists(fileOf("not-root"))) return Result::NoPermission;
    std::ofstream(fileOf("changes"), std::ios::app) << name << ' ' << value << '\n';
    if (value == 0) {
        remove(fileOf(name));
    } else {
        std::ofstream(fileOf(name)) << value;
    }
    return Result::Success;
}

/// 300 W at its full clock.
double milliwatts() {
    return 1e5 + 2e5 * std::pow(setting("clock", 2000) / 2e3, 3);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter)
extern "C" {
Result nvmlInit_v2() {
    return Result::Success;
}

const char* nvmlErrorString(Result) {
    return "the double refuses";
}

Result nvmlDeviceGetHandleByPciBusId_v2(const char* address, Device*) {
    return std::string_view(address) == "0000:3e8:00.0" ? Result::Success : Result::NotFound;
}

Result nvmlDeviceGetPowerUsage(Device, unsigned* power) {
    *power = std::lround(milliwatts());
    return Result::Success;
}

Result nvmlDeviceGetTotalEnergyConsumption(Device, unsigned long long* energy) {
    using namespace std::chrono;
    const auto updates = steady_clock::now().time_since_epoch() / milliseconds(100);
    *energy = updates * std::lround(milliwatts() / 10);
    return Result::Success;
}

Result nvmlDeviceGetClockInfo(Device, Clock which, unsigned* clock) {
    *clock = which == Clock::Memory ? 1600 : setting("clock", 2000);
    return Result::Success;
}

Result nvmlDeviceGetCurrentClocksThrottleReasons(Device, unsigned long long* reasons) {
    *reasons = 0x4;
    return Result::Success;
}

Result nvmlDeviceGetSupportedMemoryClocks(Device, unsigned* count, unsigned* clocks) {
    *count = 1;
    clocks[0] = 1600;
    return Result::Success;
}

Result nvmlDeviceGetSupportedGraphicsClocks(Device, unsigned, unsigned* count, unsigned* clocks) {
    *count = 2;
    clocks[0] = 2000;
    clocks[1] = 500;
    return Result::Success;
}

Result nvmlDeviceSetGpuLockedClocks(Device, unsigned least, unsigned) {
    return change("clock", least);
}

Result nvmlDeviceResetGpuLockedClocks(Device) {
    return change("clock", 0);
}

Result nvmlDeviceGetPowerManagementLimitConstraints(Device, unsigned* least, unsigned* most) {
    *least = 100'000;
    *most = 400'000;
    return Result::Success;
}

Result nvmlDeviceGetPowerManagementLimit(Device, unsigned* limit) {
    *limit = setting("limit", 350'000);
    return Result::Success;
}

Result nvmlDeviceSetPowerManagementLimit(Device, unsigned limit) {
    return change("limit", limit);
}
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)

}  // namespace hone::nvml
