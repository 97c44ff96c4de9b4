#include "core/power/steady_power.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/measure/statistics.h"

namespace hone {
namespace {

/// Sensors that update more often than this are read as if they did so all the time.
constexpr double quickPeriod = 0.02;
constexpr double shortestWindow = 0.1;
/// Sensors lag by up to a period, and a chip's voltage takes about as long to follow a load.
constexpr std::size_t riseWindows = 2;
constexpr std::size_t steadyWindows = 4;

using Quantity = double PowerPoint::*;

std::vector<PowerPoint> updatesOf(std::span<const PowerPoint> points, Quantity quantity) {
    std::vector<PowerPoint> updates;
    double last = unknown;
    for (const PowerPoint& point : points) {
        if (std::isnan(point.*quantity)) continue;
        if (!std::isnan(last) && point.*quantity != last) updates.push_back(point);
        last = point.*quantity;
    }
    return updates;
}

double medianOf(std::vector<double> values) {
    if (values.empty()) return unknown;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

double meanOf(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

/// Measures of the period from updates a few apart, which shrinks the effect of their lateness.
void addPeriods(std::span<const PowerPoint> points, std::vector<double>& periods) {
    constexpr std::size_t farthest = 4;
    std::vector<PowerPoint> updates = updatesOf(points, &PowerPoint::joules);
    if (updates.size() < 2) updates = updatesOf(points, &PowerPoint::watts);
    if (updates.size() < 2) return;
    std::vector<double> gaps;
    for (std::size_t at = 1; at < updates.size(); ++at)
        gaps.push_back(updates[at].seconds - updates[at - 1].seconds);
    const double usual = medianOf(gaps);
    const std::size_t apart = std::min(farthest, gaps.size());
    for (std::size_t at = apart; at < updates.size(); ++at) {
        // An update that repeats the value before it goes unseen.
        const double span = updates[at].seconds - updates[at - apart].seconds;
        periods.push_back(span / std::max(std::round(span / usual), static_cast<double>(apart)));
    }
}

/// The mean power between updates of the counter.
std::vector<double> byCounter(std::span<const PowerPoint> points, double period) {
    std::vector<double> windows;
    std::optional<PowerPoint> from;
    for (const PowerPoint& update : updatesOf(points, &PowerPoint::joules)) {
        if (from) {
            double seconds = update.seconds - from->seconds;
            if (period > quickPeriod) seconds = period * std::round(seconds / period);
            if (seconds < 0.9 * shortestWindow) continue;
            windows.push_back((update.joules - from->joules) / seconds);
        }
        from = update;
    }
    return windows;
}

/// The mean of the sampled power in each whole window.
std::vector<double> bySamples(std::span<const PowerPoint> points, double period) {
    // Power that hardly changes seems to have a much longer period.
    const double length = std::clamp(std::fmax(period, 0), shortestWindow, 5 * shortestWindow);
    std::vector<double> windows;
    std::vector<double> inWindow;
    double end = length;
    for (const PowerPoint& point : points) {
        if (point.seconds >= end && !inWindow.empty()) {
            windows.push_back(meanOf(inWindow));
            inWindow.clear();
            end = point.seconds + length;
        }
        if (!std::isnan(point.watts)) inWindow.push_back(point.watts);
    }
    return windows;
}

SteadyPower settle(std::span<const double> windows) {
    if (windows.empty()) return {};
    constexpr double flat = 0.02;
    for (std::size_t first = riseWindows; first + steadyWindows <= windows.size(); ++first) {
        const std::span rest = windows.subspan(first);
        const std::size_t half = rest.size() / 2;
        const double drift = std::abs(meanOf(rest.first(half)) - meanOf(rest.last(half)));
        const Estimate watts = estimate(std::vector<float>(rest.begin(), rest.end()));
        if (drift <= flat * watts.value)
            return {{watts.value, std::hypot(watts.error, drift)}, true};
    }
    // The first window of a rise was seen to lie up to 7% low.
    const std::span latest = windows.subspan(windows.size() / 2);
    const double watts = meanOf(latest);
    const auto [least, most] = std::ranges::minmax(latest);
    return {{watts, std::max(watts * (windows.size() == 1 ? 0.1 : 0.05), most - least)}};
}

}  // namespace

void UpdatePeriod::learn(std::span<const PowerPoint> points) {
    constexpr std::size_t enough = 256;
    constexpr std::size_t fewestUpdates = 5;
    if (m_seen.size() < enough && updatesOf(points, &PowerPoint::joules).size() >= fewestUpdates)
        addPeriods(points, m_seen);
}

double UpdatePeriod::with(std::span<const PowerPoint> points) const {
    std::vector<double> periods = m_seen;
    addPeriods(points, periods);
    return medianOf(std::move(periods));
}

SteadyPower steadyPower(std::span<const PowerPoint> points, const UpdatePeriod& period) {
    const double seconds = period.with(points);
    const SteadyPower counted = settle(byCounter(points, seconds));
    SteadyPower sampled = settle(bySamples(points, seconds));
    // Some power sensors give the mean of the last second, so theirs is no word before it settles.
    if (!sampled.settled)
        return {counted.watts, counted.settled && std::isnan(sampled.watts.value)};
    if (std::isnan(counted.watts.value)) {
        sampled.counterDisagrees = !std::isnan(points.back().joules);
        return sampled;
    }
    if (!counted.settled) return {sampled.watts};
    const double gap = std::abs(counted.watts.value - sampled.watts.value);
    // A period that was taken from a few late updates shows so, and more updates mend it.
    constexpr double longEnough = 1.2;
    if (gap > 0.025 * sampled.watts.value && points.back().seconds < longEnough)
        return {{counted.watts.value, std::max(gap, 0.05 * sampled.watts.value)}};
    if (gap > 0.1 * sampled.watts.value) return {{sampled.watts.value, gap}, true, true};
    return {{counted.watts.value, std::max(counted.watts.error, gap)}, true};
}

}  // namespace hone
