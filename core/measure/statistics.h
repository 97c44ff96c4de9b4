#pragma once

#include <span>

#include "core/measure/status.h"

namespace hone {

/// The mean of the middle 60% of the samples, with Tukey and McLaughlin's interval for it. It
/// ignores outliers as a median does, but resolves steps finer than the timer's.
Estimate estimate(std::span<const float> samples);

/// Whether the error is so small that more samples would not help to compare two runs.
bool isSteady(std::span<const float> samples);

/// Whether one sample of this length already shows that a configuration cannot lead.
bool hopelessAtOnce(double milliseconds, double best);

/// How many more samples to take; 0 to stop. `best` is the best time so far, or NaN. `spent` is
/// what these samples have cost, with restoring and flushing. Both are in milliseconds.
unsigned samplesWanted(std::span<const float> samples, double best, double spent);

}  // namespace hone
