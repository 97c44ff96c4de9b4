#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// A histogram of the objective, with the selection's share of each bar. Zooming makes finer bars.
Figure distributionFigure(const Dataset& data, const Viewport& viewport);

}  // namespace hone
