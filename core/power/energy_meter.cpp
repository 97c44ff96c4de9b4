#include "core/power/energy_meter.h"

#include <cmath>

#include "core/measure/statistics.h"

namespace hone {

double energyToBeat(std::span<const std::array<double, 2>> front, double milliseconds) {
    // The final round may yet reverse a smaller lead.
    constexpr double clearly = 1.03;
    double least = INFINITY;
    for (const auto& [time, energy] : front) {
        if (time * clearly < milliseconds) least = std::min(least, energy);
    }
    return least;
}

Energy EnergyMeter::measure(const Burst& burst, double toBeat, std::vector<std::string>& notes) {
    constexpr Seconds longest{4};
    burst();
    const Monitor::Watch watch(m_monitor);
    const Stopwatch clock;
    std::vector<float> times;
    for (Stopwatch lap;;) {
        const auto done = static_cast<double>(burst());
        times.push_back(static_cast<float>(1e3 * lap.lap().count() / done));
        // Like the power, this leaves out the moments when the host failed to keep the device busy.
        const double milliseconds = estimate(times).value;
        const std::vector<PowerPoint> points = watch.points();
        const SteadyPower power = steadyPower(points, m_period);
        const auto [watts, error] = power.watts;
        const bool beaten = (watts - error) * milliseconds > toBeat;
        if (!power.settled && !beaten && clock.elapsed() < longest) continue;
        m_period.learn(points);
        if (power.counterDisagrees) {
            notes.emplace_back(
                "The device's energy counter disagrees with its power sensor, so energy comes from "
                "the sensor.");
        }
        if (!power.settled && !beaten)
            notes.emplace_back("Power did not settle for some configurations; see their error.");
        return {{watts * milliseconds, error * milliseconds}, watts};
    }
}

}  // namespace hone
