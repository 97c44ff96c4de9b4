#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace hone {

struct WorkTotal {
    std::int64_t count = 0;
    std::int64_t nanoseconds = 0;

    friend bool operator==(const WorkTotal&, const WorkTotal&) = default;
};

/// What a timeline amounts to. Times are in nanoseconds.
struct TimelineSummary {
    /// Within its database; 0 for one that is not stored.
    std::int64_t id = 0;
    std::string uuid;
    /// When it was imported: UTC, as 2027-01-31T12:00:00Z.
    std::string started;
    /// The file or folder of an import, or "run 3".
    std::string origin;
    /// Such as "Chrome JSON".
    std::string format;
    /// The start of the first event, by the trace's own clock. Events count from it.
    std::int64_t zero = 0;
    std::int64_t length = 0;
    /// Of all kinds, with the samples of counters.
    std::int64_t events = 0;
    WorkTotal kernels;
    WorkTotal copies;
    /// Of each GPU between its first and its last kernel or copy, summed over the GPUs.
    std::int64_t busy = 0;
    std::int64_t idle = 0;
    std::int64_t gpus = 0;
    /// What was left out or assumed.
    std::vector<std::string> notes;
};

/// Is told the share that is done, from 0 to 1, on the working thread. If it returns false, the
/// work ends with Stopped (core/schedule/control.h). It may be empty.
using TimelineProgress = std::function<bool(double share)>;

}  // namespace hone
