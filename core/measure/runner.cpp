#include "core/measure/runner.h"

#include <algorithm>
#include <list>

#include "core/base/stopwatch.h"
#include "core/measure/host_reference.h"

namespace hone {

Runner::Runner(Device& device, DeviceInfo info, Announce announce,
               std::function<std::unique_ptr<Device>()> openHost, Instruments instruments)
    : m_info(std::move(info)),
      m_announce(std::move(announce)),
      m_openHost(std::move(openHost)),
      m_device(device),
      m_workspace(m_device, m_info),
      m_checker(m_device, m_workspace),
      m_sampler(m_device, m_info, m_workspace, m_announce),
      m_prober(m_device, m_workspace, m_announce, std::move(instruments)) {}

Measurement Runner::run(const Trial& trial) {
    for (const Launch* launch : {&trial.launch, &trial.timedLaunch()})
        m_device.nameFunctions(launch->binary, launch->entries);
    for (const Launch& launch : trial.references)
        m_device.nameFunctions(launch.binary, launch.entries);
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
    measurement.operations = m_device.takeOperations();
    return measurement;
}

void Runner::preload(const Trial& trial) {
    m_workspace.beginTrial();
    try {
        for (const BoundArgument& argument : trial.launch.arguments) {
            if (argument.onDevice()) m_workspace.buffer(argument, trial.launch);
        }
        std::vector<std::string> notes;
        if (trial.check) m_checker.prepare(trial, nullptr, notes);
    } catch (const Error&) {  // it will come again, unless this configuration never runs
    }
}

void Runner::measure(const Trial& trial, Measurement& measurement) {
    m_workspace.beginTrial();
    for (const BoundArgument& argument : trial.launch.arguments) {
        const Argument& definition = argument.definition;
        if (trial.wantInputs && (argument.onDevice() || definition.fill.kind != Fill::Kind::None))
            measurement.inputs[definition.name] =
                m_workspace.content(argument, trial.launch).text();
    }
    if (trial.sampling.count == 0U) return;
    std::optional<Sample> first;
    if (trial.check || !trial.sampling.count) first = check(trial, measurement);
    if (measurement.status != Status::Ok) return;
    Stopwatch watch;
    m_sampler.collect(trial, first, measurement);
    // Later reps and other data may go where the checked launch did not.
    if (trial.check && (trial.sampling.reps > 0 || trial.timed)) {
        if (const auto stray = m_checker.strayWrite(trial.timedLaunch(), trial.helpers)) {
            measurement = {.status = Status::Wrong, .message = "while it was timed, it " + *stray};
            restoreAll(trial.timedLaunch());
            return;
        }
    }
    if (!trial.checksum.empty()) measurement.checksum = checksum(trial);
    if (trial.wantSteps && trial.launch.steps().size() > 1)
        measurement.steps = m_sampler.timeSteps(trial);
    measurement.seconds[2] = watch.lap().count();
    const Probes& probes = trial.probes;
    if (!probes.energy && probes.counters.empty() && !probes.instructions) return;
    m_prober.probe(trial, measurement);
    measurement.seconds[3] = watch.lap().count();
}

Sample Runner::check(const Trial& trial, Measurement& measurement) {
    Stopwatch watch;
    const Launch& candidate = trial.launch;
    if (trial.check) {
        m_checker.prepare(
            trial, [&](const Launch& reference) { return runReference(trial, reference); },
            measurement.notes);
    }
    const std::vector<Call> calls = m_workspace.bind(candidate, candidate.checkedReps);
    measurement.seconds[0] = watch.lap().count();

    const Sample first = m_sampler.runFresh(trial, candidate, calls);
    if (trial.check) m_checker.judge(trial, measurement);
    for (const BoundArgument& argument : candidate.arguments) {
        if (trial.wantOutputs && argument.isWritten())
            measurement.outputs[argument.definition.name] =
                m_workspace.download(argument, candidate).text();
    }
    if (measurement.status == Status::Wrong) restoreAll(candidate);
    measurement.seconds[1] = watch.lap().count();
    return first;
}

void Runner::restoreAll(const Launch& launch) {
    for (const BoundArgument& argument : launch.arguments) {
        if (argument.onDevice()) m_workspace.restore(argument, launch);
    }
}

Outputs Runner::runReference(const Trial& trial, const Launch& reference) {
    std::string cause;
    try {
        if (!reference.onHost || m_info.api == Api::Host) return runHere(trial, reference);
        if (!m_host) m_host = m_openHost();
        m_announce(trial.deadlineOf(reference));
        Outputs outputs = runOnHost(*m_host, m_workspace, reference);
        m_announce({});
        return outputs;
    } catch (const LaunchRefused& refusal) {
        cause = refusal.what();
    } catch (const DeviceFault& fault) {
        cause = fault.what();
    }
    throw Error("the reference failed: " + cause);
}

Outputs Runner::runHere(const Trial& trial, const Launch& reference) {
    m_sampler.runFresh(trial, reference, m_workspace.bind(reference, reference.checkedReps));
    if (const auto stray = m_checker.strayWrite(reference, trial.helpers))
        throw DeviceFault(*stray);
    Outputs outputs;
    for (std::size_t at = 0; at < reference.arguments.size(); ++at) {
        if (reference.arguments[at].needsReference())
            outputs.emplace(at, m_workspace.download(reference.arguments[at], reference));
    }
    return outputs;
}

double Runner::checksum(const Trial& trial) {
    const Launch& launch = trial.timedLaunch();
    const std::vector<std::string> names = trial.checksum.names();
    std::list<HostBuffer> contents;
    Arrays arrays;
    for (const BoundArgument& argument : launch.arguments) {
        const Argument& definition = argument.definition;
        if (argument.isWritten() && std::ranges::count(names, definition.name) > 0)
            arrays[definition.name] = contents.emplace_back(m_workspace.download(argument, launch))
                                          .view(definition.type.scalar);
    }
    return evaluateOver(trial.checksum, launch.scope, arrays).number();
}

}  // namespace hone
