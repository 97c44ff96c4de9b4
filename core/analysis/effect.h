#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// The objective at each value of a parameter: its range, quartiles, median and best result.
Figure effectFigure(const Dataset& data, std::size_t parameter);

}  // namespace hone
