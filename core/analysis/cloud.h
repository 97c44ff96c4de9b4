#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// A dot for each correct result, by two columns. Where too many are in view they are counted in a
/// grid, with the leaders still drawn one by one. `overlays` go above them, and below the
/// selection.
Figure cloudFigure(const Dataset& data, const Viewport& viewport, const Column& x, const Column& y,
                   std::vector<Series> overlays);

}  // namespace hone
