#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// An upright axis for each varying parameter and one for the objective, with results as lines
/// across them. Lines that share a stretch are drawn once, darker; the leaders and a small
/// selection are drawn one by one. A brush over axes selects what crosses it, and narrows a
/// selection of several results.
Figure parallelCoordinatesFigure(const Dataset& data, const Viewport& viewport);

}  // namespace hone
