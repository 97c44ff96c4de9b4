#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// The timed launches of one result, in milliseconds, with its reported time and 95% interval.
/// `baseline` is the time that the same configuration took in the baseline.
Figure samplesFigure(const ResultTable& table, Row row, std::span<const float> samples,
                     double baseline = NAN);

/// The same for the current result, from the database.
Figure currentSamplesFigure(const Dataset& data, const Viewport& viewport);

}  // namespace hone
