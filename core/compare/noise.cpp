#include "core/compare/noise.h"

#include <algorithm>

#include "core/measure/statistics.h"

namespace hone {
namespace {

// These three were fitted to separate runs on an H100, by tests/benchmarks/compare_truth.cpp. Each
// process meets another step of the clock, and gets other pages for its code and data.
constexpr double leastDrift = 0.013;
constexpr double launchDriftMilliseconds = 0.0003;
constexpr double repDriftMilliseconds = 0.00012;
/// Likewise on PoCL. Other programs share a CPU's cores and caches, and a short launch may be over
/// before all of its threads have woken.
constexpr double cpuDrift = 0.3;
constexpr double cpuLaunchDriftMilliseconds = 0.5;
/// The spread of repeats shows the rest.
constexpr double mostRepeatedDrift = 0.05;

/// A search times each configuration in one stretch, and the slow ones with few samples.
constexpr double searchDriftFactor = 2;
constexpr double roughDrift = 0.1;
constexpr double roughSamples = 2;
constexpr double energyDrift = 0.03;

bool isExact(std::size_t objective) {
    return objective >= metric::Registers && objective <= metric::BlockMultiple;
}

}  // namespace

NoisyValue observeTime(const Estimate& time, Clocked clocked, bool onCpu) {
    const double error = time.error / time.value;
    const double least = onCpu ? cpuDrift : std::isnan(error) ? roughDrift : leastDrift;
    const double launchDrift = onCpu ? cpuLaunchDriftMilliseconds : launchDriftMilliseconds;
    const double fixed = clocked == Clocked::Launch ? launchDrift : repDriftMilliseconds;
    return {time.value, error, std::max(least, fixed / time.value)};
}

NoisyValue observeObjective(const Run& run, const Result& result, Clocked clocked, bool finalist) {
    const std::vector<double>& metrics = result.metrics;
    if (result.status != Status::Ok) return {};
    if (isExact(run.objective)) return {metrics[run.objective], 0, 0};

    // A formula is taken to be as noisy as the time and the energy that may be in it.
    NoisyValue seen =
        observeTime({metrics[metric::Time], metrics[metric::TimeError]}, clocked, run.onCpu);
    seen.value = metrics[run.objective];
    if (run.objective >= metric::Energy && metrics[metric::Energy] > 0) {
        seen.error = std::fmax(seen.error, metrics[metric::EnergyError] / metrics[metric::Energy]);
        seen.drift = std::max(seen.drift, energyDrift);
    }
    if (!finalist) {
        seen.drift = std::max(searchDriftFactor * seen.drift,
                              metrics[metric::Samples] > roughSamples ? 0 : roughDrift);
    }
    return seen;
}

NoisyValue combineRepeats(std::span<const NoisyValue> repeats) {
    if (repeats.size() == 1) return repeats.front();
    std::vector<float> values;
    for (const NoisyValue& repeat : repeats) values.push_back(static_cast<float>(repeat.value));
    const Estimate mean = estimate(values);
    // Chance in each process averages out, but what differs between two cards or days does not.
    const double drift = repeats.front().drift;
    return {mean.value, mean.error == 0 ? 0 : mean.error / std::abs(mean.value),
            std::clamp(drift / std::sqrt(values.size()), std::min(drift, leastDrift),
                       mostRepeatedDrift)};
}

double noiseBetween(const NoisyValue& first, const NoisyValue& second, std::size_t comparisons) {
    // A normal tail is n times thinner where z squared is 2 ln n larger.
    constexpr double singleZSquared = 7;
    const double count = static_cast<double>(std::max<std::size_t>(comparisons, 1));
    return std::sqrt(1 + 2 * std::log(count) / singleZSquared) *
           std::hypot(std::fmax(first.error, 0), std::fmax(second.error, 0),
                      std::max(first.drift, second.drift));
}

}  // namespace hone
