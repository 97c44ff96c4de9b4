#pragma once

#include "core/analysis/suite_sheets.h"
#include "core/compare/comparison.h"

namespace hone {

/// A line for each change, in their order. The last column has the remarks, and there is one for
/// the device only where there are several.
Sheet comparisonSheet(const Comparison& comparison);

/// "Failed: 1 regressed, 7 unchanged."
std::string summariseComparison(const Comparison& comparison);

/// "a.hone.db against b.hone.db, on NVIDIA H100 (cuda), with a threshold of 5%."
std::string describeSides(const Comparison& comparison);

/// One line: its values, how they differ, and its remarks.
std::string describeChange(const Change& change);

}  // namespace hone
