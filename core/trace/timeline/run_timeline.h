#pragma once

#include <filesystem>

#include "core/store/records.h"
#include "core/trace/timeline/timeline.h"

namespace hone {

/// What a run's devices did, as far as it is stored: bursts of launches, copies, the configurations
/// that they were for, and the sensors' readings. The database is only read.
std::shared_ptr<const Timeline> timelineOfRun(const std::filesystem::path& database,
                                              const Run& run);

}  // namespace hone
