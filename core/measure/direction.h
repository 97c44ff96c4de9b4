#pragma once

#include <optional>

#include "core/measure/metric.h"

namespace hone {

/// The direction that a customary name or unit implies.
std::optional<Better> impliedDirection(const Metric& metric);

}  // namespace hone
