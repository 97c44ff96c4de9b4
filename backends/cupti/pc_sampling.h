#pragma once

#include "backends/cupti/disassembly.h"

namespace hone::cupti {

struct PcSamples {
    /// By stall reason, in lower-case words.
    std::map<Site, std::map<std::string, double>> sites;
    /// The share that the hardware had to drop, from 0 to 1.
    double dropped = 0;
};

/// Samples the warps of what `run` launches and waits for, which takes about `cycles`.
PcSamples samplePcs(const Target& target, double cycles, const std::function<void()>& run);

}  // namespace hone::cupti
