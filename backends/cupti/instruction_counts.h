#pragma once

#include "backends/cupti/disassembly.h"

namespace hone::cupti {

/// counter::ofInstructions, for what `run` launches and waits for. CUPTI patches the code for
/// that, which makes it many times slower, and restores it afterwards.
std::map<Site, Counters> countInstructions(const Target& target, const std::function<void()>& run);

}  // namespace hone::cupti
