#pragma once

#include "core/analysis/profile_study.h"

// Bars of a profile's totals, the largest on top. Alone they are shares; beside a baseline, they
// are on the diff's scale.

namespace hone {

/// By stall reason, or by the parts of a wave's life.
Figure reasonsFigure(const ProfileStudy& study);
/// By class of instruction, each stacked by reason.
Figure classesFigure(const ProfileStudy& study);

}  // namespace hone
