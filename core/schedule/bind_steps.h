#pragma once

#include "core/measure/trial.h"

namespace hone {

/// Unrolls a program's steps into the launch's entries and reps. The launch's scope gets the block
/// and grid of the first launch.
void bindSteps(const Kernel& kernel, const Program& program, Launch& launch);

}  // namespace hone
