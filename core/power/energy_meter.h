#pragma once

#include "core/power/monitor.h"

namespace hone {

/// The least energy among those of `front` that are clearly faster; infinite if none is.
double energyToBeat(std::span<const std::array<double, 2>> front, double milliseconds);

/// Measures the energy of work by repeating it until the sensors have caught up.
class EnergyMeter {
public:
    explicit EnergyMeter(Monitor& monitor) : m_monitor(monitor) {}

    /// Does the work some times, waits for its end, and says how many times.
    using Burst = std::function<std::uint64_t()>;

    /// Stops early, with a wide error, once it is sure to be above `toBeat` millijoules.
    Energy measure(const Burst& burst, double toBeat, std::vector<std::string>& notes);

private:
    Monitor& m_monitor;
    UpdatePeriod m_period;
};

}  // namespace hone
