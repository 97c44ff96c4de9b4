#pragma once

#include <span>

#include "core/measure/probes.h"

namespace hone {

/// NVIDIA's counters that fit one pass, for every configuration of a search.
const std::vector<std::string>& quickCounters();
/// All that a diagnosis draws on; it includes the quick ones.
const std::vector<std::string>& fullCounters();

/// The counters of a sequence, from those of its launches.
Counters combined(std::span<const Counters> launches);

}  // namespace hone
