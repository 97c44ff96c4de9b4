#include "core/measure/sampler.h"

#include <algorithm>
#include <thread>

#include "core/base/stopwatch.h"
#include "core/measure/statistics.h"

namespace hone {
namespace {

constexpr double throttledBelow = 0.75;

}  // namespace

Sampler::Sampler(Device& device, const DeviceInfo& info, Workspace& workspace, const Announce& announce)
    : m_device(device), m_info(info), m_workspace(workspace), m_announce(announce), m_reachableMhz(info.clockMhz) {}

void Sampler::restoreOutputs(const Launch& launch, bool poison) {
    for (const BoundArgument& argument : launch.arguments) {
        if (argument.isWritten() && (poison || argument.definition.fill.kind != Fill::Kind::None))
            m_workspace.restore(argument, launch);
    }
}

Sample Sampler::runFresh(const Trial& trial, const Launch& what, std::span<const Call> calls) {
    m_announce(trial.deadlineOf(what));
    const Sample sample = m_device.time(calls, 1, trial.helpers, [&] {
        restoreOutputs(what, true);
        // Where the first launch is never a sample, it needs no cold cache.
        if (!trial.sampling.warmCache && !m_info.isCpu) m_workspace.flushCache();
    }).front();
    m_announce({});
    return sample;
}

void Sampler::collect(const Trial& trial, std::optional<Sample> first, Measurement& measurement) {
    const Sampling& sampling = trial.sampling;
    // A CPU's first launch can include loading the code, so it is only ever a warm-up.
    if (first && !m_info.isCpu && !sampling.warmCache && !sampling.count && !trial.timed &&
        !(first->clockMhz < throttledBelow * m_info.clockMhz) && hopelessAtOnce(first->milliseconds, sampling.best)) {
        measurement.samples.push_back(static_cast<float>(first->milliseconds));
        measurement.clockMhz = first->clockMhz;
        return;
    }
    const std::vector<Call> calls = m_workspace.bind(trial.timedLaunch(), std::max<std::uint64_t>(sampling.reps, 1));
    std::function<void()> run = sampling.reps > 0 && sampling.graph ? m_device.makeGraph(calls) : nullptr;
    if (!run) {
        run = [&] {
            for (const Call& call : calls) m_device.launch(call);
        };
    }
    if (std::vector<float> dropped; sampling.reps > 0) sampleReps(trial, run, sampling.warmUps, dropped);
    const Stopwatch watch;
    while (const unsigned wanted = sampling.count ? *sampling.count - measurement.samples.size() : samplesWanted(measurement.samples, sampling.best, watch.elapsed().count() * 1e3)) {
        if (sampling.reps > 0) {
            sampleReps(trial, run, wanted, measurement.samples);
        } else {
            sampleLaunches(trial, calls, wanted, measurement);
        }
    }
}

void Sampler::sampleReps(const Trial& trial, const std::function<void()>& run, unsigned count, std::vector<float>& samples) {
    const auto reps = static_cast<double>(trial.sampling.reps);
    // The first rep has ended in time before, so a sample that takes a hundred limits has hung.
    m_announce({trial.timeout * std::min(reps, 100.0) * std::max(count, 1U)});
    for (unsigned done = 0; done < count; ++done) {
        restoreOutputs(trial.timedLaunch(), false);
        m_device.finish();
        const Stopwatch watch;
        run();
        m_device.finish();
        samples.push_back(static_cast<float>(watch.elapsed().count() * 1e3 / reps));
    }
    m_announce({});
}

void Sampler::sampleLaunches(const Trial& trial, std::span<const Call> calls, unsigned count, Measurement& measurement) {
    constexpr int mostPauses = 3;
    for (int pauses = 0;; ++pauses) {
        m_announce({trial.timeout * count});
        const std::vector<Sample> samples = m_device.time(calls, count, trial.helpers, [&] {
            restoreOutputs(trial.timedLaunch(), false);
            if (!trial.sampling.warmCache) m_workspace.flushCache();
        });
        m_announce({});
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

std::vector<StepTime> Sampler::timeSteps(const Trial& trial) {
    const Launch& launch = trial.timedLaunch();
    const std::vector<Call> calls = m_workspace.bind(launch);
    std::map<std::size_t, StepTime> steps;
    m_announce({2 * trial.timeout});
    restoreOutputs(launch, false);
    for (std::size_t at = 0; at < calls.size(); ++at) {
        StepTime& step = steps[launch.steps()[at].origin];
        step.entry = launch.entries[calls[at].function].name;
        step.milliseconds += m_device.time({&calls[at], 1}, 1, trial.helpers, [] {}).front().milliseconds;
        ++step.launches;
    }
    m_announce({});
    std::vector<StepTime> times;
    times.reserve(steps.size());
    for (const auto& [origin, step] : steps) times.push_back(step);
    return times;
}

}  // namespace hone
