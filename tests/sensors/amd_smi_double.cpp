// A stand-in for ROCm 7's libamd_smi, with one card like an MI210, whose energy counter is stuck.
#include "backends/sensors/amd_smi.h"

namespace hone::amdsmi {

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter)
extern "C" {
int amdsmi_init(std::uint64_t flags) {
    return flags == initGpus ? 0 : 1;
}

int amdsmi_get_processor_handle_from_bdf(std::uint64_t address, Processor*) {
    return address == 0x3e800 ? 0 : 1;
}

int amdsmi_get_energy_count(Processor, std::uint64_t* count, float* microjoulesEach,
                            std::uint64_t*) {
    *count = 1'000'000;
    *microjoulesEach = 15.3F;
    return 0;
}

int amdsmi_get_power_info(Processor, Record* power) {
    power->words = {0, 0, 0xFFFF, 170};
    return 0;
}

int amdsmi_get_clock_info(Processor, ClockKind kind, Record* clock) {
    clock->words[0] = kind == ClockKind::Graphics ? 1700 : 1600;
    return 0;
}

int amdsmi_get_temp_metric(Processor, Thermometer thermometer, int, std::int64_t* celsius) {
    *celsius = 61;
    return thermometer == Thermometer::Hotspot ? 0 : 1;
}
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)

}  // namespace hone::amdsmi
