#pragma once

#include "core/analysis/result_table.h"

namespace hone::test {

/// A made-up run over `block` (256, 32, 64) and `layout` ("rows", "<b>tiles</b>").
Run madeUpRun();

/// A result of that run with id 10 * (row + 1). The choices cycle, and a NaN time makes it wrong.
Result madeUpResult(Row row, double milliseconds);

ResultTable madeUpTable(const std::vector<double>& milliseconds, Run run = madeUpRun());

}  // namespace hone::test
