#pragma once

#include "core/schedule/control.h"
#include "core/suite/selection.h"

namespace hone {

/// Compiles the default configuration of each entry that suits a target such as sm_90 or gfx942,
/// and runs nothing. The results have a status and a message.
std::vector<SuiteResult> compileSuite(std::span<const SuiteEntry> entries,
                                      const std::string& target, Control& control);

}  // namespace hone
