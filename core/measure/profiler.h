#pragma once

#include <functional>

#include "core/measure/device.h"
#include "core/profile/listing.h"

namespace hone {

/// Launches that a profiler may run as often as it needs.
struct Rerun {
    /// It may load their code on the device.
    std::function<std::vector<Call>()> bind;
    /// Enqueues what must come before each run, and must not be counted.
    std::function<void()> prepare;
    /// `prepare` flushes the caches, by writing.
    bool isCold = false;
    /// Of one run, roughly.
    double milliseconds = 0;
};

struct SampledInstructions {
    Listing listing;
    /// counter::ofInstructions for each of its instructions; empty where they cannot be counted.
    std::vector<Counters> counters;
};

/// Reads a device's counters, in its worker. Between calls it counts nothing, so that times are
/// not disturbed.
class Profiler {
public:
    virtual ~Profiler() = default;

    /// One entry for each call. Throws InputError for a name that the device lacks, unless the
    /// names are `optional`.
    virtual std::vector<Counters> count(const Rerun& rerun, std::span<const std::string> names,
                                        bool optional) = 0;
    /// It sees only code that is loaded while it watches, so `rerun` must bind a fresh copy.
    virtual SampledInstructions sample(const Rerun& rerun, std::vector<std::string>& notes) = 0;
};

}  // namespace hone
