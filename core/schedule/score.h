#pragma once

#include "core/schedule/pipeline.h"
#include "core/store/recorder.h"

namespace hone {

/// False for host code that nvcc or hipcc compiles, since that drives a GPU.
bool worksOnCpu(const Planner& planner);

/// A run of this kernel on this device, before it has begun.
Run describeRun(const Planner& planner);

/// Sets the metrics that follow from compiling alone.
void scoreBuild(const DeviceInfo& device, const Launch& launch, const Built& built, Result& result);

/// Sets the time and all that follows from it, by the record's status and samples.
void scoreSamples(const Planner& planner, const Launch& launch, Record& record);

/// What the project asks of every result.
Probes probesOf(const Kernel& kernel);
/// Takes over the energy and the counters, if it has them.
void scoreProbes(const Measurement& measurement, Record& record);

/// Without its key.
Record recordOf(const Planner& planner, const Finished& finished);

}  // namespace hone
