#include "core/measure/occupancy.h"

#include <algorithm>
#include <cmath>

namespace hone {

Occupancy occupancy(const MultiprocessorLimits& limits, std::uint64_t threads, double registers,
                    double sharedBytes) {
    if (limits.threads == 0 || std::isnan(registers) || std::isnan(sharedBytes)) return {};
    // How NVIDIA's multiprocessors hand out registers and shared memory. The finer unit came with
    // the reserved bytes, in compute capability 8.
    constexpr double partitions = 4;
    constexpr double registerUnit = 256;
    const double sharedUnit = limits.reservedSharedBytes > 0 ? 128 : 256;
    const auto roundUp = [](double value, double unit) { return std::ceil(value / unit) * unit; };

    const double warps = std::ceil(static_cast<double>(threads) / limits.warpSize);
    const double perWarp = roundUp(std::max(registers, 1.0) * limits.warpSize, registerUnit);
    const double perBlock = roundUp(sharedBytes + limits.reservedSharedBytes, sharedUnit);
    const double slots = static_cast<double>(limits.threads) / limits.warpSize;
    const auto [blocks, limiter] = std::min<std::pair<double, Limiter>>({
        {std::floor(slots / warps), Limiter::Threads},
        {std::floor(std::floor(limits.registers / partitions / perWarp) * partitions / warps),
         Limiter::Registers},
        {std::floor(limits.sharedBytes / std::max(perBlock, 1.0)), Limiter::SharedMemory},
        {limits.blocks, Limiter::Blocks},
    });
    return {100 * blocks * warps / slots, limiter};
}

}  // namespace hone
