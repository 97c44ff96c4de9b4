#pragma once

#include "core/analysis/figure.h"

namespace hone {

/// Where a run's own time went: a lane for each worker. Stretches too short to see merge with their
/// neighbours of the same kind, until the user zooms in.
Figure timelineFigure(std::vector<Activity> activities, const Viewport& viewport);

/// The same for the shown run, from the database.
Figure runTimelineFigure(const Dataset& data, const Viewport& viewport);

}  // namespace hone
