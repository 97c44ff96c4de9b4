#pragma once

#include <filesystem>

#include "core/profile/profile.h"
#include "core/store/records.h"

namespace hone::test {

/// A made-up thread trace of "k.hip", which has five lines. Two waves each load twice on line 2,
/// wait on line 3 for 400 cycles and add on line 4. The last instruction has a caveat.
Profile madeUpThreadTrace();

/// Stores a run of madeUpRun() with results of 3, 1 and 2 ms that had the device for a second each,
/// and a reading every 10 ms: 100 W more in each second, and throttled by power in the last.
Run storeRunWithReadings(const std::filesystem::path& database);

}  // namespace hone::test
