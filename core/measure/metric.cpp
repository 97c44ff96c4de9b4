#include "core/measure/metric.h"

#include <algorithm>

namespace hone {

const std::vector<Metric>& builtinMetrics() {
    static const std::vector<Metric> metrics{
        {"time_ms", "Time", "ms", Better::Lower},
        {"time_error_ms", "95% interval", "ms", Better::Lower},
        {"samples", "Samples", "", Better::Higher},
        {"gb_per_s", "Bandwidth", "GB/s", Better::Higher},
        {"gflop_per_s", "Throughput", "GFLOP/s", Better::Higher},
        {"registers", "Registers", "", Better::Lower},
        {"spill_bytes", "Spills", "B", Better::Lower},
        {"shared_bytes", "Shared memory", "B", Better::Lower},
        {"occupancy", "Occupancy", "%", Better::Higher},
        {"max_block_size", "Largest block", "", Better::Higher},
        {"block_multiple", "Block multiple", "", Better::Lower},
        {"clock_mhz", "Clock", "MHz", Better::Higher},
        {"compile_ms", "Compile time", "ms", Better::Lower},
        {"error_abs", "Absolute error", "", Better::Lower},
        {"error_rel", "Relative error", "", Better::Lower},
        {"error_rms", "RMS error", "", Better::Lower},
        {"error_nrms", "Normalised RMS error", "", Better::Lower},
        {"energy_mj", "Energy", "mJ", Better::Lower},
        {"energy_error_mj", "95% interval of energy", "mJ", Better::Lower},
        {"power_w", "Power", "W", Better::Lower},
    };
    return metrics;
}

Metric counterMetric(const std::string& counter) {
    Metric metric{counter, counter};
    std::ranges::replace(metric.name, '.', '_');
    if (counter.find(".pct") != std::string::npos) {
        metric.unit = "%";
        metric.better = Better::Higher;
    } else if (counter.find("bytes") != std::string::npos && counter.ends_with(".sum")) {
        metric.unit = "B";
    }
    return metric;
}

}  // namespace hone
