#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// The best objective at each pair of values of two parameters. A pair that only failed is grey,
/// and one that was not tried is blank.
Figure heatMapFigure(const Dataset& data, std::size_t xParameter, std::size_t yParameter);

}  // namespace hone
