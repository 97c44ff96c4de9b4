#pragma once

#include "core/project/document.h"
#include "core/project/load.h"

namespace hone {

/// Whether the metric `name` is this built-in one, or a formula that leads to it.
bool dependsOn(const Kernel& kernel, const std::string& name, metric::Index metric);
/// The same of any objective.
bool objectivesUse(const Kernel& kernel, metric::Index metric);

/// Reads `counters`, before the metrics that may name them.
void readCounters(Kernel& kernel, const Node& table);
/// Reads `energy`, after the metrics and objectives, which may imply it.
void readEnergy(Kernel& kernel, const Node& table);
/// For a kernel of any format: adds what the options ask for, and finds the knobs.
void completeProbes(Kernel& kernel, const LoadOptions& options);

}  // namespace hone
