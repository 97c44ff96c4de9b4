#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/project/language.h"

namespace hone {

/// What one multiprocessor holds; all 0 where the API doesn't say.
struct MultiprocessorLimits {
    std::uint32_t threads = 0;
    std::uint32_t blocks = 0;
    std::uint32_t registers = 0;
    std::uint32_t sharedBytes = 0;
    std::uint32_t reservedSharedBytes = 0;
    std::uint32_t warpSize = 0;
};

struct DeviceInfo {
    /// "cuda:0", "hip:0", "opencl:1", "host".
    std::string id;
    std::string name;
    Api api = Api::Cuda;
    bool isCpu = false;
    std::string driver;
    /// The compiler and its version.
    std::string compiler;
    /// Tell apart the installed compilers, and the processor, that may get a build instead: nvcc or
    /// hipcc for a kernel, and the system's for a host function.
    std::string offlineCompiler;
    std::string hostCompiler;
    /// What code is compiled for, such as "sm_90".
    std::string target;
    /// The same for one piece of hardware, whichever API reaches it.
    std::string hardware;
    /// As "0000:3b:00.0"; empty where it has none, or the API doesn't say.
    std::string pciAddress;
    std::uint64_t memoryBytes = 0;
    std::uint64_t largestBufferBytes = 0;
    /// Of the last level.
    std::uint64_t cacheBytes = 0;
    /// 0 where unknown.
    double peakBytesPerSecond = 0;
    /// 0 where unknown.
    double clockMhz = 0;
    std::uint64_t maxBlockSize = 0;
    std::array<std::uint64_t, 3> maxBlock{};
    std::array<std::uint64_t, 3> maxGrid{};
    std::uint64_t maxSharedBytes = 0;
    /// Or compute units, or cores; 0 where unknown.
    std::uint32_t multiprocessors = 0;
    MultiprocessorLimits multiprocessor;
};

/// A machine's devices, and for each API without one, what is missing and how to get it.
struct Inventory {
    std::vector<DeviceInfo> devices;
    std::vector<std::string> missing;
};

}  // namespace hone
