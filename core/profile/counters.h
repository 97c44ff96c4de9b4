#pragma once

#include <span>

#include "core/measure/probes.h"

namespace hone {

/// NVIDIA's names for the counters that Hone itself reads.
namespace counter {
inline constexpr const char* nanoseconds = "gpu__time_duration.sum";
inline constexpr const char* cycles = "sm__cycles_elapsed.max";
inline constexpr const char* cyclesOfAll = "sm__cycles_elapsed.sum";
inline constexpr const char* activeCycles = "sm__cycles_active.avg";
inline constexpr const char* bytesRead = "dram__bytes_read.sum";
inline constexpr const char* bytesWritten = "dram__bytes_write.sum";
inline constexpr const char* instructions = "smsp__inst_executed.sum";
inline constexpr const char* occupancy = "sm__warps_active.avg.pct_of_peak_sustained_active";
inline constexpr const char* activeThreads = "smsp__thread_inst_executed_per_inst_executed.ratio";
inline constexpr const char* l1Sectors = "l1tex__t_sectors.sum";
inline constexpr const char* l1HitRate = "l1tex__t_sector_hit_rate.pct";
inline constexpr const char* l2Sectors = "lts__t_sectors.sum";
inline constexpr const char* l2HitRate = "lts__t_sector_hit_rate.pct";
inline constexpr const char* localLoads = "smsp__inst_executed_op_local_ld.sum";
inline constexpr const char* localStores = "smsp__inst_executed_op_local_st.sum";

/// These are counted for each instruction, in patched code. A profile has their totals.
inline constexpr const char* executions = "smsp__sass_inst_executed";
inline constexpr const char* threadExecutions = "smsp__sass_thread_inst_executed";
inline constexpr const char* globalSectors = "smsp__sass_sectors_mem_global";
inline constexpr const char* idealGlobalSectors = "smsp__sass_sectors_mem_global_ideal";
inline constexpr const char* localSectors = "smsp__sass_sectors_mem_local";
inline constexpr const char* sharedPasses = "smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared";
inline constexpr const char* idealSharedPasses =
    "smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared_ideal";
inline constexpr std::array ofInstructions{executions,         threadExecutions, globalSectors,
                                           idealGlobalSectors, localSectors,     sharedPasses,
                                           idealSharedPasses};
}  // namespace counter

/// A part of the device that can limit a kernel.
struct HardwareUnit {
    const char* label;
    /// Its load, in percent of its peak.
    const char* counter;
    bool isMemory = false;
};
inline constexpr HardwareUnit deviceMemory{
    "device memory", "dram__throughput.avg.pct_of_peak_sustained_elapsed", true};
std::span<const HardwareUnit> hardwareUnits();

/// NVIDIA's counters that fit one pass, for every configuration of a search.
const std::vector<std::string>& quickCounters();
/// All that a diagnosis draws on; it includes the quick ones. A device may lack some.
const std::vector<std::string>& fullCounters();

/// The counters of a sequence, from those of its launches. Counts add up. Rates and ratios are
/// means, weighted by what they divide by or else by counter::cycles, where the launches have that.
Counters combined(std::span<const Counters> launches);

/// NaN where it is not there.
double valueIn(const std::map<std::string, double>& figures, const std::string& name);

}  // namespace hone
