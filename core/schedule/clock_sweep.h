#pragma once

#include "core/schedule/tune.h"

namespace hone {

/// Where a search for energy has many clocks to try, measures one configuration at a few of them,
/// as a run of its own. Gives the kernel with a constraint to those that a ClockModel finds worth
/// trying, or nothing where all must be tried.
std::optional<Kernel> narrowClocks(const Kernel& kernel, const TuneOptions& options,
                                   TuneObserver& observer, Control& control);

}  // namespace hone
