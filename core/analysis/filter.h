#pragma once

#include "core/analysis/dataset.h"
#include "core/expr/expression.h"

namespace hone {

/// What a filter may name: the parameters, the metrics, `status`, `limiter`, `reused` and
/// `throttled`.
std::vector<std::string> filterNames(const Run& run);

/// The rows for which `filter` doesn't hold. A metric that a row lacks is NaN. Throws InputError.
RowSet rejectedBy(const Expression& filter, const ResultTable& table);

}  // namespace hone
