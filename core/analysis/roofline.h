#pragma once

#include "core/analysis/figure.h"
#include "core/suite/records.h"

namespace hone {

/// A sloping line for each bandwidth and a level one for each rate, in GFLOP/s against FLOP/B. They
/// reach beyond their corners and all of `intensities`. Their labels come last. None unless both
/// kinds are known.
std::vector<Series> roofsOf(const Ceilings& ceilings, std::span<const double> intensities);

/// A run's results under its device's ceilings, which may be unknown.
Figure rooflineFigure(const Dataset& data, const Viewport& viewport,
                      const std::optional<Ceilings>& ceilings);

}  // namespace hone
