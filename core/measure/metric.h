#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hone {

enum class Better : std::uint8_t { Lower, Higher };

/// A number that a result may have. Tables, plots and exports follow from this.
struct Metric {
    /// Its name in expressions, exports and SQL.
    std::string name;
    std::string label;
    std::string unit;
    Better better = Better::Lower;
};

namespace metric {
/// Positions in builtinMetrics(), and so in Result::metrics.
enum Index : std::uint8_t {
    Time,
    TimeError,
    Samples,
    Bandwidth,
    Throughput,
    Registers,
    SpillBytes,
    SharedBytes,
    Occupancy,
    MaxBlockSize,
    BlockMultiple,
    Clock,
    CompileTime,
    AbsoluteError,
    RelativeError,
    RmsError,
    NormalisedError,
    Energy,
    EnergyError,
    Power,
    BuiltinCount,
};
}  // namespace metric

const std::vector<Metric>& builtinMetrics();
/// Of a hardware counter. Its name has underscores for dots, so that formulas can use it.
Metric counterMetric(const std::string& counter);

}  // namespace hone
