#pragma once

#include "core/compile/build.h"
#include "core/measure/device_info.h"

namespace hone {

struct Occupancy {
    /// Of the threads that a multiprocessor can hold.
    double percent = unknown;
    Limiter limiter = Limiter::Unknown;
};

/// `sharedBytes` is static and dynamic together.
Occupancy occupancy(const MultiprocessorLimits& limits, std::uint64_t threads, double registers,
                    double sharedBytes);

}  // namespace hone
