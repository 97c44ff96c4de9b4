#include "core/profile/counters.h"

#include <algorithm>

namespace hone {
namespace {

bool isQuotient(std::string_view name) {
    // Unlike "peak_sustained_active" and "_elapsed", which count, this is a figure for each cycle.
    return name.ends_with(".peak_sustained") ||
           std::ranges::any_of(std::array{".pct", ".ratio", ".per_", ".max_rate"},
                               [&](const char* mark) { return name.find(mark) != name.npos; });
}

std::string divisorOf(std::string_view name) {
    if (name == counter::activeThreads) return counter::instructions;
    if (name == counter::l1HitRate) return counter::l1Sectors;
    if (name == counter::l2HitRate) return counter::l2Sectors;
    return name.ends_with("_active") ? counter::activeCycles : counter::cycles;
}

double weightOf(const Counters& launch, std::string_view name) {
    for (const std::string& divisor : {divisorOf(name), std::string(counter::cycles)}) {
        if (launch.contains(divisor)) return launch.at(divisor);
    }
    return 1;
}

}  // namespace

std::span<const HardwareUnit> hardwareUnits() {
    static constexpr auto units = std::to_array<HardwareUnit>({
        deviceMemory,
        {"the L2 cache", "lts__throughput.avg.pct_of_peak_sustained_elapsed", true},
        {"L1 and shared memory", "l1tex__throughput.avg.pct_of_peak_sustained_elapsed", true},
        {"instruction issue", "sm__issue_active.avg.pct_of_peak_sustained_elapsed"},
        {"the FMA pipe", "sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_elapsed"},
        {"the integer and logic pipe",
         "sm__pipe_alu_cycles_active.avg.pct_of_peak_sustained_elapsed"},
        {"the FP64 pipe", "sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_elapsed"},
        {"the special function pipe",
         "sm__inst_executed_pipe_xu.avg.pct_of_peak_sustained_elapsed"},
        {"the tensor cores", "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed"},
    });
    return units;
}

const std::vector<std::string>& quickCounters() {
    static const std::vector<std::string> names{counter::bytesRead, counter::bytesWritten,
                                                counter::occupancy, counter::instructions,
                                                counter::cycles};
    return names;
}

const std::vector<std::string>& fullCounters() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all = quickCounters();
        all.insert(all.end(), {counter::nanoseconds, counter::cyclesOfAll, counter::activeCycles,
                               counter::activeThreads, counter::l1Sectors, counter::l1HitRate,
                               counter::l2Sectors, counter::l2HitRate, counter::localLoads,
                               counter::localStores});
        for (const HardwareUnit& unit : hardwareUnits()) all.emplace_back(unit.counter);
        return all;
    }();
    return names;
}

Counters combined(std::span<const Counters> launches) {
    if (launches.size() == 1) return launches.front();
    Counters all;
    Counters weights;
    for (const Counters& launch : launches) {
        for (const auto& [name, value] : launch) {
            double& total = all[name];
            if (!isQuotient(name)) {
                total += value;
            } else if (const double weight = weightOf(launch, name); weight > 0) {
                total += weight * value;
                weights[name] += weight;
            }
        }
    }
    for (const auto& [name, weight] : weights) all[name] /= weight;
    return all;
}

double valueIn(const std::map<std::string, double>& figures, const std::string& name) {
    const auto found = figures.find(name);
    return found != figures.end() ? found->second : unknown;
}

}  // namespace hone
