#pragma once

#include <functional>

#include "core/measure/device.h"
#include "core/profile/listing.h"

namespace hone {

/// Reads a device's counters, in its worker. Between calls it leaves the device alone, so that
/// times are not disturbed. `prepare` enqueues what must come before each run of `calls`: it
/// restores their arguments and flushes caches, and must not be counted.
class Profiler {
public:
    virtual ~Profiler() = default;

    /// One entry for each of `calls`. Throws InputError for a name that the device lacks, unless
    /// the names are `optional`.
    virtual std::vector<Counters> count(std::span<const Call> calls,
                                        std::span<const std::string> names, bool optional,
                                        const std::function<void()>& prepare) = 0;
    /// Runs `calls`, which take about `milliseconds`, until there are enough samples.
    virtual Listing sample(std::span<const Call> calls, double milliseconds,
                           const std::function<void()>& prepare) = 0;
};

}  // namespace hone
