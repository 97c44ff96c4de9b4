#include "core/schedule/pipeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/compile/signature.h"
#include "core/remote/device_name.h"

namespace hone {
namespace {

/// Where reps differ, the first says nothing about the others. A formula speaks of one rep only.
void checkSecondRep(Trial& trial) {
    const auto hasFormula = [](const BoundArgument& argument) {
        return argument.isOutput() && !argument.needsReference();
    };
    if (trial.launch.reps.size() < 2 || std::ranges::any_of(trial.launch.arguments, hasFormula))
        return;
    const auto extend = [](Launch& launch) {
        launch.checkedReps = 2;
        launch.key = hashBytes(launch.key.hex() + " twice");
    };
    extend(trial.launch);
    std::ranges::for_each(trial.references, extend);
}

bool wantsErrors(const Planner& planner) {
    return planner.kernel().measuresError && planner.checking() != Checking::Majority;
}

}  // namespace

Pipeline::Pipeline(Control& control, const OpenDevice& request, Hooks hooks)
    : m_machine(control, DeviceName(request.id).place),
      m_device(m_machine.open(request)),
      m_hooks(std::move(hooks)),
      m_helpers(helperBuild(m_device)) {
    if (!m_machine.isRemote()) return;
    const Stopwatch watch;
    isKept({});
    m_roundTrip = watch.elapsed();
}

bool Pipeline::isKept(const Hash& hash) {
    m_fileIsKept.reset();
    m_machine.send(KeptFile{hash});
    while (!m_fileIsKept) pump({});
    return *m_fileIsKept;
}

void Pipeline::sendFile(const Hash& hash, const Bytes& content) {
    if (m_machine.isRemote() && isKept(hash)) return;
    m_machine.send(DataFile{hash, content});
    // Once that is answered, the machine's other supervisors find it.
    if (m_machine.isRemote()) isKept(hash);
}

void Pipeline::submit(Job job) {
    ++m_pending;
    if (const std::string& refusal = job.plan.refusal; !refusal.empty()) {
        const std::size_t end = std::min(refusal.find('\n'), refusal.size());
        Measurement refused{.status = job.plan.refusalStatus,
                            .message = refusal.substr(0, end),
                            .log = refusal.substr(end, longestLog)};
        m_finished.push_back({std::move(job), {}, std::move(refused)});
        return;
    }
    for (const auto& [hash, content] : job.planner->kernel().dataFiles) {
        if (m_sentFiles.insert(hash).second) sendFile(hash, content);
    }
    requestSupport(job);
    preload(job);
    enqueue(std::move(job));
}

void Pipeline::preload(const Job& job) {
    // A CPU's cores are busy compiling, and a job that takes no sample needs nothing on the device.
    if (m_device.isCpu || job.samples == 0U || std::exchange(m_preloaded, true)) return;
    m_machine.send(Preload{{.launch = job.plan.launch,
                            .check = job.planner->checking() != Checking::None,
                            .wantErrors = wantsErrors(*job.planner)}});
}

void Pipeline::requestSupport(const Job& job) {
    request(m_helpers);
    if (const Plan* reference = job.planner->reference(job.plan.configuration))
        request(reference->build);
}

void Pipeline::compileAhead(const Job& job) {
    if (!job.plan.refusal.empty()) return;
    requestSupport(job);
    request(job.plan.build);
}

void Pipeline::awaitBuilds() {
    while (!m_building.empty()) pump({});
}

void Pipeline::enqueue(Job job) {
    const Build& build = job.plan.build;
    if (job.proven) {  // the same one comes again and again, and its order matters
        const Built& built = require(build);
        m_ready.push_back({std::move(job), built});
        return;
    }
    if (const auto known = m_required.find(build.key); known != m_required.end() && known->second)
        return admit(std::move(job), *known->second);
    const auto [entry, isNew] = m_building.try_emplace({build.key, build.alone});
    if (isNew) m_machine.send(build);
    entry->second.push_back(std::move(job));
}

void Pipeline::request(const Build& build) {
    if (!m_required.try_emplace(build.key).second) return;
    Build plain = build;
    plain.alone = plain.urgent = true;
    if (m_building.try_emplace({build.key, true}).second) m_machine.send(plain);
}

const Built& Pipeline::require(const Build& build) {
    request(build);
    while (!m_required.at(build.key)) pump({});
    return *m_required.at(build.key);
}

std::vector<Configuration> Pipeline::cancel() {
    std::vector<Configuration> dropped;
    for (const Finished& ready : m_ready) dropped.push_back(ready.job.plan.configuration);
    for (const auto& [request, jobs] : m_building) {
        for (const Job& job : jobs) dropped.push_back(job.plan.configuration);
    }
    m_machine.send(CancelBuilds{});
    m_building.clear();
    m_ready.clear();
    std::erase_if(m_required, [](const auto& entry) { return !entry.second; });
    m_pending = m_finished.size() + m_running.size();
    return dropped;
}

std::optional<Finished> Pipeline::poll(bool mayStart) {
    do {
        while (mayStart && !m_ready.empty() && !m_machine.paused() && (!busy() || canSendAhead()))
            dispatch();
    } while (m_finished.empty() && pump(Seconds(0)));
    if (m_finished.empty()) return {};
    Finished finished = std::move(m_finished.front());
    m_finished.pop_front();
    --m_pending;
    finished.device = m_device.id;
    if (mayStart && canOverlap(finished)) dispatch();
    return finished;
}

bool Pipeline::canOverlap(const Finished& finished) const {
    // A vote and a front of energies need each result before the next trial, and a new problem may
    // wait for its reference.
    const auto problem = [&](const Job& job) {
        return std::pair(job.planner,
                         problemOf(job.planner->kernel().parameters, job.plan.configuration));
    };
    return m_running.empty() && !m_ready.empty() && !m_machine.paused() &&
           finished.measurement.status == Status::Ok && !finished.job.mayPassOverEnergy &&
           finished.job.planner->checking() != Checking::Majority &&
           problem(finished.job) == problem(m_ready.front().job);
}

bool Pipeline::canSendAhead() const {
    // They cannot be cancelled, so no more than it takes.
    constexpr double most = 16;
    return m_machine.isRemote() && m_ready.front().job.planner->checking() != Checking::Majority &&
           static_cast<double>(m_running.size()) < 1 + std::min(m_roundTrip / m_lastTrial, most);
}

Finished Pipeline::run(Job job) {
    submit(std::move(job));
    while (true) {
        if (std::optional<Finished> finished = poll()) return std::move(*finished);
        pump(Seconds(1));
    }
}

Launch Pipeline::referenceLaunch(const Planner& planner, const Plan& plan, const Program& program) {
    const Built& built = require(plan.build);
    if (built.status != Status::Ok) {
        const bool isDefault = planner.checking() == Checking::DefaultConfiguration;
        throw InputError(program.location,
                         fmt::format("the {} doesn't compile:\n{}",
                                     isDefault ? "default configuration, which is the reference,"
                                               : "reference kernel",
                                     built.log.empty() ? built.message : built.log));
    }
    if (auto mismatch = signatureMismatch(program, plan.launch, built.binary))
        throw InputError(*mismatch);
    Launch launch = plan.launch;
    launch.binary = built.binary;
    return launch;
}

void Pipeline::dispatch() {
    Finished next = std::move(m_ready.front());
    m_ready.pop_front();
    const Job& job = next.job;
    Planner& planner = *job.planner;
    const Kernel& kernel = planner.kernel();
    const Standard& standard = next.standard = m_hooks.standard(job.plan.configuration);
    const Built& helpers = require(m_helpers);
    if (helpers.status != Status::Ok)
        throw Error("Hone's own device code doesn't compile: " + helpers.message);
    Trial trial{.launch = job.plan.launch,
                .timed = job.plan.timed,
                .helpers = helpers.binary,
                .check = planner.checking() != Checking::None && !job.proven,
                .sampling = {job.warmCache.value_or(kernel.warmCache), standard.bestTime,
                             job.samples, kernel.reps, kernel.graph, job.warmUps},
                .timeout = kernel.timeout,
                .wantInputs = job.wantInputs,
                .wantOutputs = job.wantOutputs,
                .wantErrors = wantsErrors(planner),
                .wantSteps = job.wantSteps,
                .checksum = job.wantChecksum ? kernel.checksum : Expression(),
                .probes = job.probes};
    if (job.mayPassOverEnergy) trial.probes.front = standard.front;
    for (const auto& [knob, at] : kernel.knobs)
        trial.knobs[knob] = kernel.parameters[at].values[job.plan.configuration[at]].number();
    trial.launch.binary = next.built.binary;
    if (trial.timed) trial.timed->binary = trial.launch.binary;
    if (trial.check) {
        if (const Plan* reference = planner.reference(job.plan.configuration)) {
            trial.references.push_back(
                referenceLaunch(planner, *reference,
                                kernel.reference ? kernel.reference->program : kernel.program));
        }
        for (const auto& [camp, peer] : standard.peers)
            trial.references.push_back(
                referenceLaunch(planner, planner.plan(peer), kernel.program));
        trial.referencesArePeers = planner.checking() == Checking::Majority && !standard.settled;
        checkSecondRep(trial);
    }
    m_comparesWithPeers = trial.referencesArePeers && !trial.references.empty();
    m_machine.send(std::move(trial));
    m_running.push_back(std::move(next));
}

bool Pipeline::pump(std::optional<Seconds> limit) {
    std::optional<Message> message = m_machine.receive(limit);
    if (!message) return false;
    if (const auto* built = std::get_if<Built>(&*message)) {
        accept(*built);
    } else if (const auto* file = std::get_if<KeptFile>(&*message)) {
        m_fileIsKept = file->kept;
    } else {
        accept(std::get<Measurement>(std::move(*message)));
    }
    return true;
}

std::string Pipeline::refusalOf(const Job& job, const Binary& binary) {
    const Kernel& kernel = job.planner->kernel();
    const Launch& launch = job.plan.launch;
    if (auto mismatch = signatureMismatch(kernel.program, launch, binary)) {
        // Once one has fitted, it is the configuration that changes the signature.
        if (!m_fitted.contains(job.planner)) throw InputError(*mismatch);
        return mismatch->cause();
    }
    m_fitted.insert(job.planner);
    for (const Symbol& symbol : binary.symbols) {
        if (!symbol.blank || std::ranges::count(kernel.arguments, symbol.name, symbolOf) > 0)
            continue;
        m_hooks.note(
            fmt::format("The __constant__ symbol '{0}' is never set, so it holds zeros. Add it to "
                        "the project's symbols, or give an argument symbol = \"{0}\".",
                        symbol.name));
    }
    for (const BoundStep& step : launch.steps()) {
        const double shared = binary.functions.at(step.function).resources.sharedBytes +
                              static_cast<double>(launch.dynamicSharedBytes(step));
        if (m_device.maxSharedBytes > 0 && shared > static_cast<double>(m_device.maxSharedBytes))
            return fmt::format("its shared memory exceeds the device's {}",
                               formatBytes(m_device.maxSharedBytes));
    }
    return {};
}

void Pipeline::accept(const Built& built) {
    if (built.seconds > 0) m_hooks.compiled(built);
    if (!built.note.empty()) m_hooks.note(built.note);
    if (const auto required = m_required.find(built.key);
        built.alone && required != m_required.end()) {
        required->second = built;
    }
    auto waiting = m_building.extract({built.key, built.alone});
    if (waiting.empty()) return;
    for (Job& job : waiting.mapped()) admit(std::move(job), built);
}

void Pipeline::admit(Job job, const Built& built) {
    Measurement failure{
        .status = built.status == Status::Crash ? Status::CompileError : built.status,
        .message = built.message};
    if (built.status == Status::Ok)
        failure = {.status = Status::LaunchError, .message = refusalOf(job, built.binary)};
    if (!failure.message.empty()) {
        m_finished.push_back({std::move(job), built, std::move(failure)});
    } else {
        const auto place = job.plan.build.urgent ? m_ready.begin() : m_ready.end();
        m_ready.insert(place, {std::move(job), built});
    }
}

void Pipeline::accept(Measurement measurement) {
    Finished finished = std::move(m_running.at(0));
    m_running.pop_front();
    m_lastTrial =
        measurement.status == Status::Timeout
            ? finished.job.planner->kernel().timeout
            : Seconds(std::reduce(measurement.seconds.begin(), measurement.seconds.end(), 1e-3));
    for (const std::string& note : measurement.notes) m_hooks.note(note);
    const bool suspect = measurement.status == Status::Ok
                             ? m_comparesWithPeers && measurement.agreesWith != 0U
                             : measurement.status != Status::LaunchError;
    if (suspect && finished.built.binary.byShortcut) {
        Build& build = finished.job.plan.build;
        build.alone = build.urgent = true;
        enqueue(std::move(finished.job));
        return;
    }
    finished.measurement = std::move(measurement);
    finished.age = {};
    m_finished.push_back(std::move(finished));
}

}  // namespace hone
