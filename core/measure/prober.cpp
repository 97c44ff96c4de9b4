#include "core/measure/prober.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/measure/statistics.h"

namespace hone {

Prober::Prober(LoggedDevice& device, Workspace& workspace, const Announce& announce,
               Instruments instruments)
    : m_device(device),
      m_workspace(workspace),
      m_announce(announce),
      m_instruments(std::move(instruments)),
      m_meter(m_instruments.monitor) {}

Profiler& Prober::profiler() {
    if (!m_profiler) m_profiler = m_instruments.openProfiler();
    return *m_profiler;
}

void Prober::probe(const Trial& trial, Measurement& measurement) {
    const Probes& probes = trial.probes;
    const Launch& launch = trial.timedLaunch();
    const auto attempt = [&](bool wanted, const char* what, const auto& work) {
        if (!wanted) return;
        try {
            work(estimate(measurement.samples).value);
        } catch (const ProbeRefused& refusal) {
            const std::string text = fmt::format("{} cannot be measured: {}", what, refusal.what());
            if (!probes.mayFail) throw InputError(text);
            measurement.notes.push_back(text + ".");
        }
        m_announce({});
    };
    const auto prepare = [&] {
        // The profiler may take seconds between one run and the next.
        m_announce({trial.timeout + Seconds(60)});
        m_workspace.restoreOutputs(launch);
        if (!trial.sampling.warmCache) m_workspace.flushCache();
    };
    attempt(probes.energy, "Energy", [&](double time) { measureEnergy(trial, time, measurement); });
    const bool isCold = !trial.sampling.warmCache;
    attempt(!probes.counters.empty(), "Counters", [&](double time) {
        const auto bind = [&] { return m_workspace.bind(launch); };
        measurement.counters = profiler().count({bind, prepare, isCold, time}, probes.counters,
                                                probes.countersAreOptional);
    });
    attempt(probes.instructions, "Stalls", [&](double time) {
        // A device loads an image once for each hash.
        Launch fresh = launch;
        fresh.binary.imageHash.low += std::chrono::steady_clock::now().time_since_epoch().count();
        const auto bind = [&] { return m_workspace.bind(fresh); };
        SampledInstructions sampled =
            profiler().sample({bind, prepare, isCold, time}, measurement.notes);
        measurement.listing = std::make_shared<Listing>(std::move(sampled.listing));
        measurement.instructionCounters = std::move(sampled.counters);
    });
}

void Prober::measureEnergy(const Trial& trial, double milliseconds, Measurement& measurement) {
    Monitor& monitor = m_instruments.monitor;
    if (!monitor.problem().empty()) throw ProbeRefused(monitor.problem());
    const double toBeat = energyToBeat(trial.probes.front, milliseconds);

    // A unit is what may run between one restoring of the outputs and the next.
    const Launch& launch = trial.timedLaunch();
    const std::uint64_t reps = std::max<std::uint64_t>(trial.sampling.reps, 1);
    const std::vector<Call> unit = m_workspace.bind(launch, reps);
    // Other knobs mean another idle power.
    const double idleWatts = trial.knobs.empty() ? monitor.leastWatts() : 0;
    if (idleWatts * milliseconds > toBeat) {
        // In the loop the cache is warm, so it may be quicker than it was timed.
        if (trial.sampling.warmCache) return;
        m_announce({2 * trial.timeout});
        const std::vector<Sample> warm =
            m_device.time(unit, 2, trial.helpers, [&] { m_workspace.restoreOutputs(launch); });
        if (idleWatts * warm.back().milliseconds > toBeat) return;
    }
    const bool restores = std::ranges::any_of(launch.arguments, &BoundArgument::isUpdated);
    constexpr double burstMilliseconds = 10;
    constexpr double mostLaunches = 2000;
    const double unitMilliseconds = milliseconds * static_cast<double>(reps);
    const auto units = static_cast<std::uint64_t>(std::ceil(std::min(
        burstMilliseconds / unitMilliseconds, mostLaunches / static_cast<double>(unit.size()))));
    const std::uint64_t unitsInGraph = restores ? 1 : units;
    std::vector<Call> calls;
    for (std::uint64_t at = 0; at < unitsInGraph; ++at) {
        calls.insert(calls.end(), unit.begin(), unit.end());
        calls[at * unit.size()].geometry.startsEarly = false;
    }
    const std::function<void()> graph = trial.sampling.graph ? m_device.makeGraph(calls) : nullptr;

    std::uint64_t launched = 0;
    const auto burst = [&](bool launches) {
        m_announce({trial.timeout + Seconds(unitMilliseconds / 100)});
        for (std::uint64_t done = 0; done < units; done += unitsInGraph) {
            m_workspace.restoreOutputs(launch);
            if (!launches) continue;
            if (graph) graph();
            for (const Call& call : graph ? std::span<Call>() : calls) m_device.launch(call);
        }
        m_device.finish();
        launched += launches ? units * reps : 0;
        return units * reps;
    };
    const Stopwatch watch;
    Energy& energy = measurement.energy = m_meter.measure(
        [&] { return burst(true); }, restores ? INFINITY : toBeat, measurement.notes);
    const double busy = static_cast<double>(launched) * milliseconds / 1e3;
    m_device.addBurst(unit, launched, watch, restores ? busy : watch.elapsed().count());
    if (!restores) return;
    const Estimate restoring =
        m_meter.measure([&] { return burst(false); }, INFINITY, measurement.notes).millijoules;
    energy.millijoules = {energy.millijoules.value - restoring.value,
                          std::hypot(energy.millijoules.error, restoring.error)};
    // Such a kernel is lost in the noise of restoring its outputs.
    if (energy.millijoules.value <= energy.millijoules.error)
        energy.millijoules = Energy().millijoules;
    energy.watts = energy.millijoules.value / milliseconds;
}

}  // namespace hone
