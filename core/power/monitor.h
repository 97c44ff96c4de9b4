#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <thread>

#include "core/base/stopwatch.h"
#include "core/power/sensor.h"
#include "core/power/steady_power.h"

namespace hone {

/// Reads a device's sensors on a thread of its own.
class Monitor {
public:
    /// `open` runs on that thread, since it may take long. It gives null, or throws Error, where
    /// there is no sensor.
    explicit Monitor(std::function<std::unique_ptr<Sensor>()> open);

    /// Waits until the sensor is open. Empty if power can be read; else why not.
    [[nodiscard]] const std::string& problem() const { return m_problem.get(); }
    /// Those since the last call, twenty a second, with times counted back from now.
    std::vector<Reading> takeReadings();
    /// The least power so far; 0 before the first reading.
    [[nodiscard]] double leastWatts();

    /// While one lives, the sensor is read about every millisecond.
    class Watch {
    public:
        explicit Watch(Monitor& monitor);
        ~Watch();
        /// With times from its start.
        [[nodiscard]] std::vector<PowerPoint> points() const;

    private:
        Monitor& m_monitor;
    };

private:
    void run(Sensor& sensor, const std::stop_token& stop);
    void takeReading(Sensor& sensor, PowerPoint& last);

    Stopwatch m_clock;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::vector<Reading> m_readings;
    double m_leastWatts = unknown;
    /// When the watch began; NaN without one.
    double m_watchedFrom = unknown;
    std::vector<PowerPoint> m_points;
    std::shared_future<std::string> m_problem;
    std::jthread m_thread;
};

}  // namespace hone
