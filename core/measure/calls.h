#pragma once

#include <functional>

#include "core/measure/trial.h"

namespace hone {

/// Where a buffer lies, with its guards.
using MemoryOf = std::function<DeviceMemory*(const BoundArgument&)>;

/// The calls of the first `reps` reps. They point into `launch`.
std::vector<Call> makeCalls(const Launch& launch, std::uint64_t reps, const MemoryOf& memoryOf);

}  // namespace hone
