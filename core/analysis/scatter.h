#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// The results that no other beats in one column without losing in the other, from the best in `x`
/// on. Of equal ones, the first is kept. Each problem has its own front.
std::vector<std::vector<Row>> paretoFronts(const Dataset& data, const Column& x, const Column& y);

/// The results by two metrics, with their Pareto front.
Figure scatterFigure(const Dataset& data, const Viewport& viewport, const Column& x,
                     const Column& y);

}  // namespace hone
