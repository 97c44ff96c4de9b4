#pragma once

#include "core/exchange/json_values.h"
#include "core/suite/report.h"

namespace hone {

Json toJson(const Ceilings& ceilings);
Ceilings ceilingsFromJson(const Json& json);

/// Its kernel, variant, device and workload.
Json toJson(const SuiteResult& result);
/// Those, then its verdict and all its figures; null where there is none.
Json toJson(const SuiteLine& line);

}  // namespace hone
