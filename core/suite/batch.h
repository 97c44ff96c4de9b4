#pragma once

#include <list>

#include "core/schedule/pipeline.h"

namespace hone {

/// Compiles all the jobs, and only then runs them, in order. So no compiler disturbs a host clock,
/// and neighbours can share their data.
void runBatch(Pipeline& pipeline, std::vector<Job> jobs,
              const std::function<void(const Finished&)>& take);

/// "cuda" for "cuda:0".
inline std::string apiOf(const std::string& device) {
    return device.substr(0, device.find(':'));
}

}  // namespace hone
