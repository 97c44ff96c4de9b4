#pragma once

#include "core/measure/trial.h"

namespace hone {

enum class Fills : std::uint8_t { Checking, Timing };

/// Works out the steps and the arguments of a program, for the parameters in `values`. The launch
/// has no binary and no key yet.
Launch bindLaunch(const Kernel& kernel, const Program& program, const Scope& values,
                  Fills fills = Fills::Checking);

}  // namespace hone
