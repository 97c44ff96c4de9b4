#pragma once

#include <random>

#include "core/store/records.h"

namespace hone::benchmark {

/// Any configuration of the run.
Configuration randomConfiguration(const Run& run, std::mt19937& random);

/// A correct result with a value for every built-in metric. Earlier parameters matter more.
Result madeUpResult(Configuration configuration, double arrived, std::mt19937& random);

}  // namespace hone::benchmark
