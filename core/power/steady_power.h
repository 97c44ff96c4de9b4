#pragma once

#include <span>

#include "core/measure/probes.h"

namespace hone {

/// One look at the sensors, some time after a steady load began.
struct PowerPoint {
    double seconds = 0;
    double watts = unknown;
    double joules = unknown;
};

/// The time between a sensor's updates. Each is seen a little late, so it learns from all loads.
class UpdatePeriod {
public:
    /// Keeps what the updates during one load show.
    void learn(std::span<const PowerPoint> points);
    /// In seconds, with what these points add; NaN until it has seen two updates.
    [[nodiscard]] double with(std::span<const PowerPoint> points) const;

private:
    std::vector<double> m_seen;
};

struct SteadyPower {
    /// NaN until the sensors have covered one period of the load.
    Estimate watts{unknown, unknown};
    /// The rise is over and left out, and enough has followed. Until then `watts` is rough.
    bool settled = false;
    /// The energy counter stands still, or differs by over a tenth from the integrated power.
    bool counterDisagrees = false;
};

/// What a load draws. It takes the energy counter's word where the power sensor bears it out.
SteadyPower steadyPower(std::span<const PowerPoint> points, const UpdatePeriod& period);

}  // namespace hone
