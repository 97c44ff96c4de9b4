#pragma once

#include <array>
#include <cstdint>

/// The part of AMD's management library that Hone calls, from ROCm 6.2 on. Each gives 0 if it
/// worked.
namespace hone::amdsmi {

using Processor = struct ProcessorRecord*;
inline constexpr std::uint64_t initGpus = 2;
enum class ClockKind : int { Graphics = 0, Memory = 4 };
enum class Thermometer : int { Edge = 0, Hotspot = 1 };

/// Room for any release's amdsmi_power_info_t or amdsmi_clk_info_t.
struct alignas(8) Record {
    std::array<std::uint32_t, 64> words{};
};

}  // namespace hone::amdsmi

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
int amdsmi_init(std::uint64_t flags);
/// From bit 0, `address` has 3 bits of function, 5 of device, 8 of bus, and the domain.
int amdsmi_get_processor_handle_from_bdf(std::uint64_t address, hone::amdsmi::Processor* processor);
int amdsmi_get_energy_count(hone::amdsmi::Processor processor, std::uint64_t* count,
                            float* microjoulesEach, std::uint64_t* timestamp);
int amdsmi_get_power_info(hone::amdsmi::Processor processor, hone::amdsmi::Record* power);
int amdsmi_get_clock_info(hone::amdsmi::Processor processor, hone::amdsmi::ClockKind kind,
                          hone::amdsmi::Record* clock);
int amdsmi_get_temp_metric(hone::amdsmi::Processor processor, hone::amdsmi::Thermometer thermometer,
                           int metric, std::int64_t* celsius);
}
// NOLINTEND(readability-identifier-naming)
