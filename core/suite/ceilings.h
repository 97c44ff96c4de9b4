#pragma once

#include <optional>

#include "core/schedule/control.h"
#include "core/suite/records.h"

namespace hone {

class Pipeline;

/// Those measured on this machine for a device of this name, through the API that `device` (such
/// as "cuda:0") names. It runs nothing.
std::optional<Ceilings> knownCeilings(const std::string& device, const std::string& deviceName);

/// Measures a device's ceilings, in a few seconds, and keeps them for knownCeilings().
Ceilings measureCeilings(const std::string& device, Control& control);
/// The same, on a pipeline that has nothing pending.
Ceilings measureCeilings(Pipeline& pipeline);

/// The least time in which a device with these ceilings could do one rep in float64, in seconds.
double leastSeconds(const Ceilings& ceilings, const Workload& workload);

}  // namespace hone
