#pragma once

#include "core/schedule/tune.h"

namespace hone {

/// A few lines on how a run ended. The first gives its winner, or says that there is none.
std::string describeOutcome(const Summary& summary);

}  // namespace hone
