#include "core/schedule/score.h"

#include <algorithm>
#include <cmath>

#include "core/measure/occupancy.h"
#include "core/measure/statistics.h"
#include "core/profile/counters.h"

namespace hone {
namespace {

/// The least time in which a device can move these bytes, in seconds.
double transferFloor(const DeviceInfo& device, double bytes) {
    // Generous on purpose: above any memory system, and above any cache's lead over its memory.
    constexpr double anyPeak = 30e12;
    constexpr double cacheLead = 8;
    const double peak = device.peakBytesPerSecond > 0 ? device.peakBytesPerSecond : anyPeak;
    return std::max(bytes - static_cast<double>(device.cacheBytes), bytes / cacheLead) / peak;
}

}  // namespace

bool worksOnCpu(const Planner& planner) {
    return planner.device().isCpu && planner.kernel().program.toolchain == Toolchain::Default;
}

Run describeRun(const Planner& planner) {
    const Kernel& kernel = planner.kernel();
    const DeviceInfo& device = planner.device();
    Run run{.kernel = kernel.name,
            .device = device.id,
            .deviceName = device.name,
            .driver = device.driver,
            .compiler = device.compiler,
            .checking = planner.checking(),
            .parameters = kernel.parameters,
            .metrics = builtinMetrics(),
            .replacedConstants = kernel.replacedConstants,
            .problemSize = kernel.problemSize,
            .onCpu = worksOnCpu(planner)};
    for (const std::string& counter : kernel.counters)
        run.metrics.push_back(counterMetric(counter));
    for (const UserMetric& user : kernel.metrics) run.metrics.push_back(user.metric);
    const auto positionOf = [&](const std::string& name) -> std::size_t {
        return std::ranges::find(run.metrics, name, &Metric::name) - run.metrics.begin();
    };
    run.objective = positionOf(kernel.objective);
    for (const std::string& name : kernel.otherObjectives)
        run.otherObjectives.push_back(positionOf(name));
    return run;
}

void scoreBuild(const DeviceInfo& device, const Launch& launch, const Built& built,
                Result& result) {
    std::vector<double>& metrics = result.metrics;
    metrics.assign(metric::BuiltinCount, unknown);
    metrics[metric::CompileTime] = 1e3 * built.seconds;
    // A sequence gets the worst figures among its launches.
    for (const BoundStep& step : launch.steps()) {
        if (step.function >= built.binary.functions.size()) continue;
        const Resources& resources = built.binary.functions[step.function].resources;
        const double shared =
            resources.sharedBytes + static_cast<double>(launch.dynamicSharedBytes(step));
        const auto raise = [&](metric::Index index, double value) {
            metrics[index] = std::fmax(metrics[index], value);
        };
        raise(metric::Registers, resources.registers);
        raise(metric::SpillBytes, resources.spillBytes);
        raise(metric::SharedBytes, shared);
        raise(metric::BlockMultiple, resources.blockMultiple);
        metrics[metric::MaxBlockSize] =
            std::fmin(metrics[metric::MaxBlockSize], resources.maxBlockSize);
        const Dimensions& block = step.geometry.block;
        const Occupancy found = occupancy(device.multiprocessor, block[0] * block[1] * block[2],
                                          resources.registers, shared);
        if (found.percent >= metrics[metric::Occupancy]) continue;
        metrics[metric::Occupancy] = found.percent;
        result.limiter = found.limiter;
    }
}

void scoreSamples(const Planner& planner, const Launch& launch, Record& record) {
    const Kernel& kernel = planner.kernel();
    std::vector<double>& metrics = record.result.metrics;
    const bool timed = record.result.status == Status::Ok;
    const Estimate time = timed ? estimate(record.detail.samples) : Estimate{unknown, unknown};
    const double bytes = kernel.bytes.empty() ? unknown : kernel.bytes.number(launch.scope);
    const double flops = kernel.flops.empty() ? unknown : kernel.flops.number(launch.scope);
    metrics.resize(metric::BuiltinCount);
    metrics[metric::Time] = time.value;
    metrics[metric::TimeError] = time.error;
    metrics[metric::Samples] = timed ? static_cast<double>(record.detail.samples.size()) : unknown;
    metrics[metric::Bandwidth] = bytes / time.value / 1e6;
    metrics[metric::Throughput] = flops / time.value / 1e6;
    record.result.impossible = time.value / 1e3 < transferFloor(planner.device(), bytes);
    record.result.overLimit = false;
    for (const std::string& counter : kernel.counters) {
        const auto found = record.detail.counters.find(counter);
        metrics.push_back(timed && found != record.detail.counters.end() ? found->second : unknown);
    }
    if (kernel.metrics.empty() && kernel.limits.empty()) return;

    Scope scope = launch.scope;
    for (std::size_t at = 0; at < metrics.size(); ++at) {
        scope.try_emplace(at < metric::BuiltinCount
                              ? builtinMetrics()[at].name
                              : counterMetric(kernel.counters[at - metric::BuiltinCount]).name,
                          Value{metrics[at]});
    }
    for (const UserMetric& user : kernel.metrics) {
        double value = unknown;
        try {
            if (timed) value = user.formula.number(scope);
        } catch (const InputError& error) {
            // Such as a division by zero spills: this result then lacks the metric, and says why.
            record.detail.message = error.what();
        }
        metrics.push_back(value);
        scope[user.metric.name] = Value{value};
    }
    for (const Expression& limit : kernel.limits)
        record.result.overLimit |= timed && !limit.holds(scope);
}

Probes probesOf(const Kernel& kernel) {
    return {.counters = kernel.counters, .energy = kernel.energy != EnergyFor::None};
}

void scoreProbes(const Measurement& measurement, Record& record) {
    if (!measurement.counters.empty()) record.detail.counters = combined(measurement.counters);
    const auto& [millijoules, watts] = measurement.energy;
    if (std::isnan(watts)) return;
    record.result.metrics[metric::Energy] = millijoules.value;
    record.result.metrics[metric::EnergyError] = millijoules.error;
    record.result.metrics[metric::Power] = watts;
}

Record recordOf(const Planner& planner, const Finished& finished) {
    const Measurement& measurement = finished.measurement;
    const Plan& plan = finished.job.plan;
    const std::string log = finished.built.log + "\n" + measurement.log;
    Record record{.result = {.configuration = plan.configuration,
                             .status = measurement.status,
                             .throttled = measurement.throttled},
                  .detail = {measurement.message, std::string(trimmed(log)), measurement.samples,
                             measurement.steps}};
    scoreBuild(planner.device(), plan.launch, finished.built, record.result);
    record.result.metrics[metric::Clock] = measurement.clockMhz;
    if (measurement.errors)
        std::ranges::copy(*measurement.errors, &record.result.metrics[metric::AbsoluteError]);
    scoreProbes(measurement, record);
    scoreSamples(planner, plan.launch, record);
    return record;
}

}  // namespace hone
