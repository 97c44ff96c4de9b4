#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "core/measure/status.h"

/// What is measured beside the time.
namespace hone {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Hardware counters, by the vendor's names.
using Counters = std::map<std::string, double>;

/// Why a processor holds its clock down: a bit for each of these.
inline constexpr std::array<std::string_view, 4> throttleNames{"power", "temperature",
                                                               "clock setting", "hardware"};
namespace throttle {
enum Bit : std::uint8_t { Power = 1, Temperature = 2, ClockSetting = 4, Hardware = 8 };
}

/// One look at a device's sensors. What they lack is NaN.
struct Reading {
    /// From the start of the run; in a Measurement, from its end, and so negative.
    double seconds = 0;
    double watts = unknown;
    double clockMhz = unknown;
    double memoryClockMhz = unknown;
    double celsius = unknown;
    std::uint8_t throttle = 0;
};

/// A copy, or a burst of launches, by the host's clock.
struct Operation {
    bool isCopy = false;
    /// The kernels' names, "to device" or "from device".
    std::string name;
    /// As Reading::seconds.
    double start = 0;
    double seconds = 0;
    /// Of a burst: how often it ran, and the device's time for that. In the rest of the burst,
    /// arguments were restored and caches flushed.
    std::uint64_t launches = 0;
    double busySeconds = 0;
    std::uint64_t bytes = 0;
};

/// Of one launch, or rep, among many that follow each other.
struct Energy {
    Estimate millijoules{unknown, unknown};
    double watts = unknown;
};

/// A setting of the device that a parameter can stand for. Clocks are in MHz, power in W.
enum class Knob : std::uint8_t { Clock, MemoryClock, PowerLimit };
using Knobs = std::map<Knob, double>;

/// What a trial measures after its time, each in passes of its own.
struct Probes {
    /// See core/profile/counters.h.
    std::vector<std::string> counters;
    /// Leave out the counters that this device lacks, instead of failing.
    bool countersAreOptional = false;
    /// Samples of the program counter. They name source lines if the build kept them.
    bool instructions = false;
    /// A probe that the device or its permissions rule out gives a note, instead of an Error.
    bool mayFail = false;
    bool energy = false;
    /// Milliseconds and millijoules of earlier results. Energy is measured only as far as it
    /// takes to tell that one of them is better in both.
    std::vector<std::array<double, 2>> front;
};

}  // namespace hone
