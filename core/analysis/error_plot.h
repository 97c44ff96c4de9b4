#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// The error metrics that the results have, the normalised RMS first.
std::vector<Column> errorColumns(const ResultTable& table);

/// Time against one of them, with the Pareto front. The error's axis is logarithmic, and has places
/// for 0 and infinity at its ends; an exact viewport gives those their true values.
Figure errorFigure(const Dataset& data, const Viewport& viewport, Column error);

}  // namespace hone
