#include "core/power/monitor.h"

#include <cmath>
#include <utility>

namespace hone {
namespace {

constexpr Seconds readingInterval{0.05};
constexpr Seconds watchInterval{0.001};

}  // namespace

Monitor::Monitor(std::function<std::unique_ptr<Sensor>()> open) {
    std::promise<std::string> problem;
    m_problem = problem.get_future();
    m_thread = std::jthread([this, open = std::move(open),
                             problem = std::move(problem)](const std::stop_token& stop) mutable {
        std::unique_ptr<Sensor> sensor;
        try {
            sensor = open();
            const bool works =
                sensor && !(std::isnan(sensor->watts()) && std::isnan(sensor->joules()));
            problem.set_value(works ? "" : "it has no power sensor that Hone can read");
        } catch (const std::exception& error) {
            problem.set_value(error.what());
        }
        if (sensor) run(*sensor, stop);
    });
}

void Monitor::run(Sensor& sensor, const std::stop_token& stop) {
    PowerPoint last{-1, unknown, unknown};
    std::unique_lock lock(m_mutex);
    while (!stop.stop_requested()) {
        const double watchedFrom = m_watchedFrom;
        const bool watched = !std::isnan(watchedFrom);
        lock.unlock();
        if (m_clock.elapsed().count() - last.seconds >= readingInterval.count())
            takeReading(sensor, last);
        PowerPoint point;
        if (watched) {
            point.watts = sensor.watts();
            point.joules = sensor.joules();
            point.seconds = m_clock.elapsed().count() - watchedFrom;
        }
        lock.lock();
        if (watchedFrom == m_watchedFrom) m_points.push_back(point);
        m_changed.wait_for(lock, stop, watched ? watchInterval : readingInterval,
                           [&] { return !watched && !std::isnan(m_watchedFrom); });
    }
}

void Monitor::takeReading(Sensor& sensor, PowerPoint& last) {
    Reading reading = sensor.conditions();
    reading.watts = sensor.watts();
    const double joules = std::isnan(reading.watts) ? sensor.joules() : unknown;
    reading.seconds = m_clock.elapsed().count();
    if (std::isnan(reading.watts))
        reading.watts = (joules - last.joules) / (reading.seconds - last.seconds);
    last = {reading.seconds, reading.watts, joules};
    const std::scoped_lock lock(m_mutex);
    m_readings.push_back(reading);
    m_leastWatts = std::fmin(m_leastWatts, reading.watts);
}

std::vector<Reading> Monitor::takeReadings() {
    const std::scoped_lock lock(m_mutex);
    const double now = m_clock.elapsed().count();
    for (Reading& reading : m_readings) reading.seconds -= now;
    return std::exchange(m_readings, {});
}

double Monitor::leastWatts() {
    const std::scoped_lock lock(m_mutex);
    return std::fmax(m_leastWatts, 0);
}

Monitor::Watch::Watch(Monitor& monitor) : m_monitor(monitor) {
    const std::scoped_lock lock(monitor.m_mutex);
    monitor.m_watchedFrom = monitor.m_clock.elapsed().count();
    monitor.m_points.clear();
    monitor.m_changed.notify_all();
}

Monitor::Watch::~Watch() {
    const std::scoped_lock lock(m_monitor.m_mutex);
    m_monitor.m_watchedFrom = unknown;
}

std::vector<PowerPoint> Monitor::Watch::points() const {
    const std::scoped_lock lock(m_monitor.m_mutex);
    return m_monitor.m_points;
}

}  // namespace hone
