#pragma once

#include <optional>

#include "core/measure/probes.h"

namespace hone {

/// By Knob: the names of the parameters that stand for them.
inline constexpr std::array<std::string_view, 3> knobNames{"gpu_clock_mhz", "memory_clock_mhz",
                                                           "power_limit_w"};

inline std::string_view nameOf(Knob knob) {
    return knobNames.at(static_cast<std::size_t>(knob));
}

/// Kernel Tuner's names count too.
inline std::optional<Knob> knobNamed(std::string_view name) {
    if (name == nameOf(Knob::Clock) || name == "nvml_gr_clock") return Knob::Clock;
    if (name == nameOf(Knob::MemoryClock) || name == "nvml_mem_clock") return Knob::MemoryClock;
    if (name == nameOf(Knob::PowerLimit) || name == "nvml_pwr_limit") return Knob::PowerLimit;
    return {};
}

}  // namespace hone
