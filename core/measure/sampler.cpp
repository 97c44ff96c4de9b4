#include "core/measure/sampler.h"

#include <algorithm>
#include <thread>

#include "core/base/stopwatch.h"
#include "core/measure/statistics.h"

namespace hone {
namespace {

constexpr double throttledBelow = 0.75;

}  // namespace

Sampler::Sampler(LoggedDevice& device, const DeviceInfo& info, Workspace& workspace,
                 const Announce& announce)
    : m_device(device),
      m_info(info),
      m_workspace(workspace),
      m_announce(announce),
      m_reachableMhz(info.clockMhz) {}

Sample Sampler::runFresh(const Trial& trial, const Launch& what, std::span<const Call> calls) {
    m_announce(trial.deadlineOf(what));
    const Sample sample = m_device
                              .time(calls, 1, trial.helpers,
                                    [&] {
                                        m_workspace.restoreOutputs(what, true);
                                        // Where the first launch is never a sample, it needs no
                                        // cold cache.
                                        if (!trial.sampling.warmCache && !m_info.isCpu)
                                            m_workspace.flushCache();
                                    })
                              .front();
    m_announce({});
    return sample;
}

void Sampler::collect(const Trial& trial, std::optional<Sample> first, Measurement& measurement) {
    const Sampling& sampling = trial.sampling;
    // A CPU's first launch can include loading the code, so it is only ever a warm-up.
    if (first && !m_info.isCpu && !sampling.warmCache && !sampling.count && !trial.timed &&
        !(first->clockMhz < throttledBelow * m_info.clockMhz) &&
        hopelessAtOnce(first->milliseconds, sampling.best)) {
        measurement.samples.push_back(static_cast<float>(first->milliseconds));
        measurement.clockMhz = first->clockMhz;
        return;
    }
    const std::vector<Call> calls =
        m_workspace.bind(trial.timedLaunch(), std::max<std::uint64_t>(sampling.reps, 1));
    const Pass pass = sampling.reps > 0 ? makePass(trial, calls, first) : nullptr;
    for (unsigned done = 0; pass && done < sampling.warmUps; ++done) pass();
    const Stopwatch watch;
    while (const unsigned wanted = sampling.count
                                       ? *sampling.count - measurement.samples.size()
                                       : samplesWanted(measurement.samples, sampling.best,
                                                       watch.elapsed().count() * 1e3)) {
        if (pass) {
            std::generate_n(std::back_inserter(measurement.samples), wanted, pass);
        } else {
            sampleLaunches(trial, calls, wanted, measurement);
        }
    }
}

Sampler::Pass Sampler::makePass(const Trial& trial, std::span<const Call> calls,
                                std::optional<Sample> first) {
    const auto reps = static_cast<double>(trial.sampling.reps);
    const auto restore = [this, &trial] { m_workspace.restoreOutputs(trial.timedLaunch()); };
    if (!first) {
        m_announce({trial.timeout});
        first =
            m_device
                .time(calls.first(trial.timedLaunch().steps().size()), 1, trial.helpers, restore)
                .front();
    }
    // A time-out for each rep would let a hang go on for hours.
    const Seconds limit = std::min(reps * trial.timeout,
                                   10 * trial.timeout + Seconds(reps * first->milliseconds / 100));
    const std::function<void()> graph = trial.sampling.graph ? m_device.makeGraph(calls) : nullptr;
    const auto byHostClock = [this, &trial, calls, restore, graph] {
        restore();
        m_device.finish();
        const Stopwatch watch;
        if (graph) graph();
        for (const Call& call : graph ? std::span<const Call>() : calls) m_device.launch(call);
        m_device.finish();
        const double seconds = watch.elapsed().count();
        m_device.addBurst(calls, trial.sampling.reps, watch, seconds);
        return seconds * 1e3;
    };
    return [=, this, &trial] {
        m_announce({limit});
        // The host's own clock leaves out the start of its threads, and takes a function's word.
        const double milliseconds =
            m_info.api == Api::Host
                ? m_device.time(calls, 1, trial.helpers, restore).front().milliseconds
                : byHostClock();
        m_announce({});
        return static_cast<float>(milliseconds / reps);
    };
}

void Sampler::sampleLaunches(const Trial& trial, std::span<const Call> calls, unsigned count,
                             Measurement& measurement) {
    constexpr int mostPauses = 3;
    for (int pauses = 0;; ++pauses) {
        m_announce({trial.timeout * count});
        const std::vector<Sample> samples = m_device.time(calls, count, trial.helpers, [&] {
            m_workspace.restoreOutputs(trial.timedLaunch());
            if (!trial.sampling.warmCache) m_workspace.flushCache();
        });
        m_announce({});
        std::vector<float> clocks(samples.size());
        std::ranges::transform(samples, clocks.begin(), &Sample::clockMhz);
        const double clock = m_info.clockMhz > 0 ? estimate(clocks).value : unknown;
        // A knob lowers the clock on purpose.
        if (trial.knobs.empty() && clock < throttledBelow * m_reachableMhz) {
            if (pauses < mostPauses) {
                std::this_thread::sleep_for(std::chrono::milliseconds(50 << pauses));
                continue;
            }
            m_reachableMhz = clock;
        }
        measurement.clockMhz = clock;
        measurement.throttled |= trial.knobs.empty() && clock < throttledBelow * m_info.clockMhz;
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
    m_workspace.restoreOutputs(launch);
    for (std::size_t at = 0; at < calls.size(); ++at) {
        StepTime& step = steps[launch.steps()[at].origin];
        step.entry = launch.entries[calls[at].function].name;
        step.milliseconds +=
            m_device.time({&calls[at], 1}, 1, trial.helpers, [] {}).front().milliseconds;
        ++step.launches;
    }
    m_announce({});
    std::vector<StepTime> times;
    times.reserve(steps.size());
    for (const auto& [origin, step] : steps) times.push_back(step);
    return times;
}

}  // namespace hone
