#pragma once

#include "core/profile/profile.h"

namespace hone::att {

/// Moves a wave and its executions in time.
void shiftWave(Wave& wave, std::int64_t cycles);

/// One profile of several dispatches, of which there is at least one. Functions with the same code
/// are added up, and each dispatch's waves follow those of the one before.
Profile mergeTraces(std::vector<Profile> dispatches);

}  // namespace hone::att
