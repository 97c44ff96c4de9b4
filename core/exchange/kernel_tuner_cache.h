#pragma once

#include <filesystem>

#include "core/search/replay.h"

namespace hone {

/// Reads a Kernel Tuner cache: plain or gzipped, finished or not. The one cost is the time in
/// milliseconds. Throws InputError.
Recording readKernelTunerCache(const std::filesystem::path& file);

}  // namespace hone
