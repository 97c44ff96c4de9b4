#include "core/measure/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "core/base/stopwatch.h"
#include "core/measure/statistics.h"

namespace hone {
namespace {

constexpr double throttledBelow = 0.75;

}  // namespace

Runner::Runner(Device& device, const DeviceInfo& info,
               std::function<void(const Deadline&)> announce)
    : m_device(device),
      m_info(info),
      m_announce(std::move(announce)),
      m_workspace(device, info),
      m_checker(device, m_workspace),
      m_reachableMhz(info.clockMhz) {}

Measurement Runner::run(const Trial& trial) {
    Measurement measurement;
    try {
        measure(trial, measurement);
        // An earlier stray write may have hit the copies that this one was judged by.
        const bool differs = !measurement.message.empty() && !measurement.agreesWith;
        if (differs && m_workspace.dropDamaged()) {
            measure(trial, measurement = {});
            m_workspace.dropDamaged();
        }
    } catch (const LaunchRefused& refusal) {
        measurement = {.status = Status::LaunchError, .message = refusal.what()};
    } catch (const DeviceFault& fault) {
        measurement = {.status = Status::Crash, .message = fault.what()};
    }
    return measurement;
}

void Runner::measure(const Trial& trial, Measurement& measurement) {
    Stopwatch watch;
    const Launch& candidate = trial.launch;
    m_workspace.beginTrial();
    for (const auto& [name, array] : m_workspace.arrays(candidate)) {
        if (!trial.wantInputs) break;
        measurement.inputs[name].assign(static_cast<const char*>(array.data),
                                        array.count * sizeOf(array.type));
    }
    if (trial.check) {
        m_checker.prepare(
            trial, [&](const Launch& reference) { runReference(trial, reference); },
            measurement.notes);
    }
    const Call call = m_workspace.bind(candidate);
    measurement.seconds[0] = watch.lap().count();

    if (trial.sampling.count) {
        collect(trial, call, *trial.sampling.count, measurement);
        measurement.seconds[2] = watch.lap().count();
        return;
    }
    const Sample first = launch(trial, candidate, call, 1, true).front();
    if (trial.check) m_checker.judge(trial, measurement);
    for (const BoundArgument& output : candidate.arguments) {
        if (!trial.wantOutputs || !output.isOutput()) continue;
        measurement.outputs[output.definition.name] =
            m_workspace.download(output, candidate.scope).text();
    }
    if (measurement.status == Status::Wrong) restoreInputs(candidate);
    measurement.seconds[1] = watch.lap().count();
    if (measurement.status != Status::Ok) return;

    // A CPU's first launch can include loading the code, so it is only ever a warm-up.
    const bool atSpeed = !(first.clockMhz < throttledBelow * m_info.clockMhz);
    if (!m_info.isCpu && !trial.sampling.warmCache && atSpeed &&
        hopelessAtOnce(first.milliseconds, trial.sampling.best)) {
        measurement.samples.push_back(static_cast<float>(first.milliseconds));
        measurement.clockMhz = first.clockMhz;
        return;
    }
    while (const unsigned wanted = samplesWanted(measurement.samples, trial.sampling.best,
                                                 watch.elapsed().count() * 1e3)) {
        collect(trial, call, wanted, measurement);
    }
    measurement.seconds[2] = watch.lap().count();
}

void Runner::runReference(const Trial& trial, const Launch& reference) {
    Trial inputsOnly{.launch = reference, .helpers = trial.helpers};
    for (BoundArgument& argument : inputsOnly.launch.arguments) {
        argument.definition.check = {};
        argument.expectKey = {};
    }
    Measurement verdict;
    try {
        launch(trial, reference, m_workspace.bind(reference), 1, true);
        m_checker.judge(inputsOnly, verdict);
    } catch (const LaunchRefused& refusal) {
        verdict.message = refusal.what();
    } catch (const DeviceFault& fault) {
        verdict.message = fault.what();
    }
    if (!verdict.message.empty()) throw Error("the reference failed: " + verdict.message);
}

void Runner::restoreInputs(const Launch& launch) {
    for (const BoundArgument& argument : launch.arguments) {
        if (argument.definition.kind == Argument::Kind::Buffer && !argument.isOutput()) {
            m_workspace.restore(argument, launch.scope);
        }
    }
}

std::vector<Sample> Runner::launch(const Trial& trial, const Launch& what, const Call& call,
                                   unsigned count, bool poison) {
    const bool isReference = &what != &trial.launch;
    // A reference is written to be plain, not quick.
    m_announce({trial.timeout * (isReference ? 10 : count), isReference});
    std::vector<Sample> samples = m_device.time({&call, 1}, count, trial.helpers, [&] {
        for (const BoundArgument& argument : what.arguments) {
            if (argument.isOutput() &&
                (poison || argument.definition.fill.kind != Fill::Kind::None)) {
                m_workspace.restore(argument, what.scope);
            }
        }
        // Where the first launch is never a sample, it needs no cold cache.
        if (!trial.sampling.warmCache && !(poison && m_info.isCpu)) m_workspace.flushCache();
    });
    m_announce({});
    return samples;
}

void Runner::collect(const Trial& trial, const Call& call, unsigned count,
                     Measurement& measurement) {
    constexpr int mostPauses = 3;
    for (int pauses = 0;; ++pauses) {
        const std::vector<Sample> samples = launch(trial, trial.launch, call, count, false);
        std::vector<float> clocks(samples.size());
        std::ranges::transform(samples, clocks.begin(), &Sample::clockMhz);
        const double clock = m_info.clockMhz > 0 ? estimate(clocks).value : unknown;
        if (clock < throttledBelow * m_reachableMhz) {
            if (pauses < mostPauses) {
                std::this_thread::sleep_for(std::chrono::milliseconds(50 << pauses));
                continue;
            }
            m_reachableMhz = clock;
        }
        measurement.clockMhz = clock;
        measurement.throttled |= clock < throttledBelow * m_info.clockMhz;
        for (const Sample& sample : samples) {
            measurement.samples.push_back(static_cast<float>(sample.milliseconds));
        }
        return;
    }
}

}  // namespace hone
