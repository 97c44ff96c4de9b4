#pragma once

#include <array>
#include <string_view>

#include "core/measure/metric.h"
#include "core/measure/status.h"

namespace hone {

// Other tuners' words for Hone's, as import and export both use them.

struct MetricAlias {
    std::string_view name;
    metric::Index metric;
    std::string_view unit;
    /// Hone's value is theirs times this.
    double factor = 1;
};

/// A metric is exported under its first alias.
inline constexpr auto metricAliases = std::to_array<MetricAlias>({
    {"time", metric::Time, "ms"},
    {"TotalDuration", metric::Time, "ms"},
    {"compile_time", metric::CompileTime, "ms"},
    {"GFLOP/s", metric::Throughput, "GFLOP/s"},
    {"GFLOPS", metric::Throughput, "GFLOP/s"},
    {"TFLOP/s", metric::Throughput, "TFLOP/s", 1e3},
    {"GB/s", metric::Bandwidth, "GB/s"},
    {"TB/s", metric::Bandwidth, "TB/s", 1e3},
    {"energy", metric::Energy, "J", 1e3},
    {"power", metric::Power, "W"},
    {"core_freq", metric::Clock, "MHz"},
    {"num_regs", metric::Registers, ""},
});

/// In the order of Status.
inline constexpr std::array<std::string_view, statusNames.size()> t4Invalidities{
    "correct", "correctness", "compile", "runtime", "runtime", "timeout"};
inline constexpr std::string_view t4BrokenConstraint = "constraints";

inline constexpr std::string_view cacheCompileFailure = "CompilationFailedConfig";
inline constexpr std::string_view cacheRuntimeFailure = "RuntimeFailedConfig";
inline constexpr std::string_view cacheBrokenConstraint = "InvalidConfig";

/// The milliseconds that a cache's row took, beside its compile_time.
inline constexpr std::array<std::string_view, 4> cacheOverheads{
    "verification_time", "benchmark_time", "strategy_time", "framework_time"};

}  // namespace hone
