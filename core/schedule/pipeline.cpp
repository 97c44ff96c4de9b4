#include "core/schedule/pipeline.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/compile/signature.h"

namespace hone {

Pipeline::Pipeline(Machine& machine, Planner& planner, Hooks hooks)
    : m_machine(machine),
      m_planner(planner),
      m_hooks(std::move(hooks)),
      m_helpers(helperBuild(planner.device())) {
    for (const auto& [hash, content] : planner.kernel().dataFiles)
        machine.send(DataFile{hash, content});
}

void Pipeline::submit(Job job) {
    ++m_pending;
    if (!job.plan.refusal.empty()) {
        Measurement refused{.status = Status::LaunchError, .message = job.plan.refusal};
        m_finished.push_back({std::move(job), {}, std::move(refused)});
        return;
    }
    request(m_helpers);
    if (const Plan* reference = m_planner.reference(job.plan.configuration))
        request(reference->build);
    enqueue(std::move(job));
}

void Pipeline::enqueue(Job job) {
    const Build& build = job.plan.build;
    if (job.samples) {  // the same one comes again and again, and its order matters
        const Built& built = require(build);
        m_ready.push_back({std::move(job), built});
        return;
    }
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
    m_pending = m_finished.size() + (m_running ? 1 : 0);
    return dropped;
}

std::optional<Finished> Pipeline::next(Seconds limit) {
    const Stopwatch waited;
    do {
        if (m_finished.empty() && !m_running && !m_ready.empty() && !m_machine.paused()) dispatch();
        if (m_finished.empty()) pump(limit - waited.elapsed());
    } while (m_finished.empty() && waited.elapsed() < limit);
    if (m_finished.empty()) return {};
    Finished finished = std::move(m_finished.front());
    m_finished.pop_front();
    --m_pending;
    if (canOverlap(finished)) dispatch();
    return finished;
}

bool Pipeline::canOverlap(const Finished& finished) const {
    // A vote needs each result before the next trial, and a new problem may wait for its reference.
    const auto problem = [&](const Finished& item) {
        return problemOf(m_planner.kernel().parameters, item.job.plan.configuration);
    };
    return !m_running && !m_ready.empty() && !m_machine.paused() &&
           finished.measurement.status == Status::Ok &&
           m_planner.checking() != Checking::Majority &&
           problem(finished) == problem(m_ready.front());
}

Finished Pipeline::run(Job job) {
    submit(std::move(job));
    while (true) {
        if (std::optional<Finished> finished = next(Seconds(1))) return std::move(*finished);
    }
}

Launch Pipeline::referenceLaunch(const Plan& plan, const Program& program) {
    const Built& built = require(plan.build);
    if (built.status != Status::Ok) {
        const bool isDefault = m_planner.checking() == Checking::DefaultConfiguration;
        throw InputError(program.location,
                         fmt::format("the {} doesn't compile:\n{}",
                                     isDefault ? "default configuration, which is the reference,"
                                               : "reference kernel",
                                     built.log.empty() ? built.message : built.log));
    }
    if (auto mismatch = signatureMismatch(program, m_planner.kernel().arguments, built.binary))
        throw InputError(*mismatch);
    Launch launch = plan.launch;
    launch.binary = built.binary;
    return launch;
}

void Pipeline::dispatch() {
    m_running = std::move(m_ready.front());
    m_ready.pop_front();
    const Job& job = m_running->job;
    const Kernel& kernel = m_planner.kernel();
    const Standard standard = m_hooks.standard(job.plan.configuration);
    const Built& helpers = require(m_helpers);
    if (helpers.status != Status::Ok)
        throw Error("Hone's own device code doesn't compile: " + helpers.message);
    Trial trial{
        .launch = job.plan.launch,
        .helpers = helpers.binary,
        .check = m_planner.checking() != Checking::None && !job.samples,
        .sampling = {job.warmCache.value_or(kernel.warmCache), standard.bestTime, job.samples},
        .timeout = kernel.timeout,
        .wantInputs = job.wantInputs,
        .wantOutputs = job.wantOutputs};
    trial.launch.binary = m_running->built.binary;
    if (trial.check) {
        if (const Plan* reference = m_planner.reference(job.plan.configuration)) {
            trial.references.push_back(referenceLaunch(
                *reference, kernel.reference ? kernel.reference->program : kernel.program));
        }
        for (const Configuration& peer : standard.peers) {
            trial.references.push_back(referenceLaunch(m_planner.plan(peer), kernel.program));
        }
        trial.referencesArePeers = m_planner.checking() == Checking::Majority && !standard.settled;
    }
    m_comparesWithPeers = trial.referencesArePeers && !trial.references.empty();
    m_machine.send(std::move(trial));
}

void Pipeline::pump(std::optional<Seconds> limit) {
    std::optional<Message> message = m_machine.receive(limit);
    if (!message) return;
    if (const auto* built = std::get_if<Built>(&*message)) {
        accept(*built);
    } else {
        accept(std::get<Measurement>(std::move(*message)));
    }
}

std::string Pipeline::refusalOf(const Job& job, const Binary& binary) {
    const Kernel& kernel = m_planner.kernel();
    if (auto mismatch = signatureMismatch(kernel.program, kernel.arguments, binary)) {
        // Once one has fitted, it is the configuration that changes the signature.
        if (!m_signatureHasFitted) throw InputError(*mismatch);
        return mismatch->cause();
    }
    m_signatureHasFitted = true;
    for (const Symbol& symbol : binary.symbols) {
        if (!symbol.blank || std::ranges::count(kernel.arguments, symbol.name, symbolOf) > 0)
            continue;
        m_hooks.note(
            fmt::format("The __constant__ symbol '{0}' is never set, so it holds zeros. Add it to "
                        "the project's symbols, or give an argument symbol = \"{0}\".",
                        symbol.name));
    }
    const Launch& launch = job.plan.launch;
    const double shared = binary.functions.front().resources.sharedBytes +
                          static_cast<double>(launch.dynamicSharedBytes());
    if (shared > static_cast<double>(m_planner.device().maxSharedBytes)) {
        return fmt::format("its shared memory exceeds the device's {}",
                           formatBytes(m_planner.device().maxSharedBytes));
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
    for (Job& job : waiting.mapped()) {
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
}

void Pipeline::accept(Measurement measurement) {
    Finished finished = std::move(m_running.value());
    m_running.reset();
    for (const std::string& note : measurement.notes) m_hooks.note(note);
    const bool suspect = measurement.status == Status::Ok
                             ? m_comparesWithPeers && measurement.agreesWith != 0U
                             : measurement.status != Status::LaunchError;
    if (suspect && finished.built.binary.batched) {
        Build& build = finished.job.plan.build;
        build.alone = build.urgent = true;
        enqueue(std::move(finished.job));
        return;
    }
    finished.measurement = std::move(measurement);
    m_finished.push_back(std::move(finished));
}

}  // namespace hone
