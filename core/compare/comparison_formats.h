#pragma once

#include "core/compare/comparison.h"

namespace hone {

/// For a pull request or a job's summary. Long tables are cut, the gravest changes coming first.
std::string toMarkdown(const Comparison& comparison);

/// A test case for each change.
std::string toJUnit(const Comparison& comparison);

std::string toJsonText(const Comparison& comparison);

}  // namespace hone
