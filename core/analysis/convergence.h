#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// The objective of each result against `progress` (its order or its time of arrival), with the
/// best so far of each problem.
Figure convergenceFigure(const Dataset& data, const Viewport& viewport, const Column& progress);

}  // namespace hone
