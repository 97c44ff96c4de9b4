#pragma once

#include <memory>

#include "core/measure/probes.h"

namespace hone {

/// A device's power sensors. What they lack, or fail to read, is NaN.
class Sensor {
public:
    virtual ~Sensor() = default;

    /// As recent as the device has it.
    virtual double watts() { return unknown; }
    /// Since some moment. It never wraps, and may take milliseconds to read.
    virtual double joules() { return unknown; }
    /// All but the time and the power.
    virtual Reading conditions() { return {}; }
};

/// Changes a device's settings. Each call throws Error where the device refuses.
class Governor {
public:
    virtual ~Governor() = default;

    /// The least and the most that it can be.
    virtual std::pair<double, double> range(Knob knob) = 0;
    /// One line from which restore() can undo any set(), also in another process.
    virtual std::string state(Knob knob) = 0;
    virtual void set(Knob knob, double value) = 0;
    virtual void restore(Knob knob, const std::string& state) = 0;
};

}  // namespace hone
