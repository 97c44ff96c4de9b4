#pragma once

#include "core/analysis/cost_sheet.h"
#include "core/analysis/profile_study.h"

// The tables of a profile. Each keeps its study alive, and says what to do where that is null.

namespace hone {

using SharedStudy = std::shared_ptr<const ProfileStudy>;

/// Its lines are ProfileStudy::lineNumbersOf().
CostSheet sourceSheet(const SharedStudy& study, const std::string& file);
/// Its lines are the listing's instructions. `withRaw` adds AMD's own figures.
CostSheet assemblySheet(const SharedStudy& study, bool withRaw);
/// Their lines are ProfileStudy::hotLines(), hotInstructions() and the diff's lines.
CostSheet hotLinesSheet(const SharedStudy& study);
CostSheet hotInstructionsSheet(const SharedStudy& study);
CostSheet changedLinesSheet(const SharedStudy& study);

/// Why a study has no costs to show; empty if it has.
std::string whyNoCosts(const ProfileStudy* study);

}  // namespace hone
