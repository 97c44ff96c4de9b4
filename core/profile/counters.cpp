#include "core/profile/counters.h"

namespace hone {

const std::vector<std::string>& quickCounters() {
    static const std::vector<std::string> names{"dram__bytes_read.sum", "dram__bytes_write.sum",
                                                "sm__warps_active.avg.pct_of_peak_sustained_active",
                                                "smsp__inst_executed.sum",
                                                "sm__cycles_elapsed.max"};
    return names;
}

const std::vector<std::string>& fullCounters() {
    return quickCounters();
}

Counters combined(std::span<const Counters> launches) {
    Counters all;
    for (const Counters& launch : launches) {
        for (const auto& [name, value] : launch) all[name] += value;
    }
    return all;
}

}  // namespace hone
