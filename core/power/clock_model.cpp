#include "core/power/clock_model.h"

#include <algorithm>
#include <cmath>

namespace hone {
namespace {

double switching(double megahertz, double ridge, double voltageSlope) {
    const double voltage = 1 + voltageSlope * std::max(0.0, megahertz - ridge);
    return megahertz * voltage * voltage;
}

}  // namespace

ClockModel::Line ClockModel::fitLine(std::span<const std::pair<double, double>> points) {
    const auto count = static_cast<double>(points.size());
    double meanX = 0;
    double meanY = 0;
    for (const auto& [x, y] : points) {
        meanX += x / count;
        meanY += y / count;
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const auto& [x, y] : points) {
        xx += (x - meanX) * (x - meanX);
        xy += (x - meanX) * (y - meanY);
        yy += (y - meanY) * (y - meanY);
    }
    return {meanY - xy / xx * meanX, xy / xx, yy - xy * xy / xx};
}

ClockModel::ClockModel(std::span<const ClockPoint> points) : m_power{.squaredError = INFINITY} {
    std::vector<std::pair<double, double>> line;
    for (const ClockPoint& point : points)
        line.emplace_back(1 / point.megahertz, point.milliseconds);
    m_time = fitLine(line);

    // Given the ridge and the voltage's slope the rest is linear, so a grid over those two will do.
    constexpr int steps = 64;
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &ClockPoint::megahertz);
    const double width = highest.megahertz - lowest.megahertz;
    for (int ridgeStep = 0; ridgeStep < steps; ++ridgeStep) {
        const double ridge = lowest.megahertz + width * ridgeStep / steps;
        for (int slopeStep = 0; slopeStep <= steps; ++slopeStep) {
            // At the highest clock, the voltage is at most twice its least.
            const double slope = 1.0 * slopeStep / steps / (highest.megahertz - ridge);
            line.clear();
            for (const ClockPoint& point : points)
                line.emplace_back(switching(point.megahertz, ridge, slope), point.watts);
            if (const Line power = fitLine(line); power.squaredError < m_power.squaredError) {
                m_power = power;
                m_ridge = ridge;
                m_voltageSlope = slope;
            }
        }
    }
}

double ClockModel::watts(double megahertz) const {
    return m_power.constant + m_power.slope * switching(megahertz, m_ridge, m_voltageSlope);
}

double ClockModel::millijoules(double megahertz) const {
    return watts(megahertz) * (m_time.constant + m_time.slope / megahertz);
}

std::pair<double, double> ClockModel::thrifty(std::span<const double> clocks) const {
    const double best =
        std::ranges::min(clocks, {}, [&](double clock) { return millijoules(clock); });
    std::pair range{best, best};
    for (const double clock : clocks) {
        if (millijoules(clock) <= 1.05 * millijoules(best))
            range = {std::min(range.first, clock), std::max(range.second, clock)};
    }
    return range;
}

}  // namespace hone
