#pragma once

#include "core/suite/report.h"

namespace hone::cli {

std::string formatPlan(std::span<const SuiteResult> planned);
std::string formatReport(const SuiteRun& run, std::span<const SuiteLine> lines,
                         const SuiteBaseline& baseline);

}  // namespace hone::cli
