#pragma once

#include "core/measure/trial.h"

namespace hone {

/// Works out the geometry and the arguments of a program, for the parameters in `values`. The
/// launch has no binary and no key yet.
Launch bindLaunch(const Kernel& kernel, const Program& program, const Scope& values);

}  // namespace hone
