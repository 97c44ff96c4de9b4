#pragma once

#include "core/base/temporary_folder.h"
#include "core/supervise/binary_cache.h"

namespace hone {

/// Where workers may write. It is in the cache if that has room, since /tmp often may not hold
/// programs.
TemporaryFolder makeScratch();

/// Throws Error if a compiler could not write there, so that no configuration gets the blame.
void requireRoom(const std::filesystem::path& scratch);

/// Once a day: bounds the cache, and removes what killed supervisors left behind.
void tidyCache(const BinaryCache& cache);

}  // namespace hone
