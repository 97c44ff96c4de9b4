#pragma once

#include <functional>

namespace hone::benchmark {

struct Usage {
    double wallSeconds = 0;
    /// With that of the processes that it waited for.
    double cpuSeconds = 0;
    /// Of the largest of those processes.
    double peakMegabytes = 0;
};

/// Runs `work` in a process of its own, so that its peak memory is its own. Throws Error if that
/// process fails.
Usage inChild(const std::function<void()>& work);

}  // namespace hone::benchmark
