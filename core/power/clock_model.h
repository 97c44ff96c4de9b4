#pragma once

#include <span>
#include <vector>

namespace hone {

/// One configuration at one clock.
struct ClockPoint {
    double megahertz = 0;
    double watts = 0;
    double milliseconds = 0;
};

/// Power is a constant plus a part that goes with the clock and the square of the voltage, which is
/// flat up to a ridge and then rises linearly. Time is a constant plus a count of cycles.
class ClockModel {
public:
    /// From at least four different clocks.
    explicit ClockModel(std::span<const ClockPoint> points);

    [[nodiscard]] double watts(double megahertz) const;
    [[nodiscard]] double millijoules(double megahertz) const;
    /// The lowest and the highest of `clocks` whose energy is within 5% of the least.
    [[nodiscard]] std::pair<double, double> thrifty(std::span<const double> clocks) const;

private:
    struct Line {
        double constant = 0;
        double slope = 0;
        double squaredError = 0;
    };
    static Line fitLine(std::span<const std::pair<double, double>> points);

    double m_ridge = 0;
    double m_voltageSlope = 0;
    Line m_power;
    Line m_time;
};

}  // namespace hone
