#include "core/profile/profile_kernel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/temporary_folder.h"
#include "core/profile/counters.h"
#include "core/profile/diagnosis.h"
#include "core/profile/rocprof.h"
#include "core/profile/source_paths.h"
#include "core/remote/device_name.h"
#include "core/schedule/score.h"
#include "core/standalone/standalone.h"

namespace hone {
namespace {

/// A configuration on its device. Each kind of probe is a trial of its own, so that one which
/// fails loses nothing else.
class ProfileSession {
public:
    ProfileSession(const Kernel& kernel, const Configuration& configuration,
                   const ProfileOptions& options, Control& control)
        : m_profile{.kernel = kernel.name,
                    .configuration = describe(kernel.parameters, configuration),
                    .sources = kernel.program.source->files,
                    .notes = kernel.notes},
          m_pipeline(control,
                     {.id = options.device,
                      .language = kernel.program.source->language,
                      .allowClockChanges = options.allowClockChanges},
                     {.note = [this](const std::string& text) { note(text); }}),
          m_kernel(withSourceLines(kernel, m_pipeline.device().api)),
          m_planner(m_kernel, m_pipeline.device(), true, &control),
          m_plan(m_planner.plan(configuration)),
          m_circumstances{.device = m_pipeline.device()} {
        m_profile.deviceName = m_pipeline.device().name;
        m_plan.build.alone = true;
        if (!kernel.program.generator.empty() && m_plan.build.source) attachGeneratedSource();
        if (m_plan.launch.onHost || m_plan.launch.reps.empty() || m_plan.launch.steps().size() != 1)
            return;
        const auto volume = [](const Dimensions& size) { return size[0] * size[1] * size[2]; };
        m_circumstances.blocks = volume(m_plan.launch.steps().front().geometry.grid);
        m_circumstances.blockSize = volume(m_plan.launch.steps().front().geometry.block);
    }

    void measure() {
        Probes probes = probesOf(m_kernel);
        probes.energy = probes.mayFail = true;
        const Record record = recordOf(
            m_planner,
            m_pipeline.run({.planner = &m_planner, .plan = m_plan, .probes = std::move(probes)}));
        if (record.result.status != Status::Ok) {
            throw Error(fmt::format(
                "{} cannot be profiled, as its status is {}: {}",
                m_profile.configuration.empty() ? m_profile.kernel : m_profile.configuration,
                nameOf(record.result.status), record.detail.message));
        }
        if (m_planner.checking() == Checking::Majority)
            note("Its outputs were not checked: the project has no reference.");
        for (std::size_t at = 0; at < metric::BuiltinCount; ++at) {
            if (!std::isnan(record.result.metrics[at]))
                m_profile.metrics[builtinMetrics()[at].name] = record.result.metrics[at];
        }
        m_profile.counters = record.detail.counters;
        m_circumstances.occupancyLimiter = record.result.limiter;
    }

    /// False if the device gives no counters.
    bool count() {
        const Measurement measurement =
            probe({.counters = fullCounters(), .countersAreOptional = true}, "Counters");
        m_profile.counters.merge(combined(measurement.counters));
        return !measurement.counters.empty();
    }

    void sample() {
        Measurement measurement = probe({.instructions = true}, "Stalls");
        if (!measurement.listing) return;
        m_profile.listing = *measurement.listing;
        m_byInstruction = std::move(measurement.instructionCounters);
        m_profile.counters.merge(combined(m_byInstruction));
        matchSourcePaths(m_profile.listing, m_profile.sources);
    }

    [[nodiscard]] const DeviceInfo& device() const { return m_pipeline.device(); }

    Profile conclude() && {
        m_circumstances.byInstruction = m_byInstruction;
        m_profile.findings = diagnose(m_profile, m_circumstances);
        return std::move(m_profile);
    }

private:
    /// Its lines keep their numbers only if no header was put in place.
    void attachGeneratedSource() {
        const std::string& text = *m_plan.build.source;
        if (text.find("\n#line ") != std::string::npos) return;
        const std::string_view name = split(text, '"').at(1);
        m_profile.sources = {{std::string(name), text.substr(text.find('\n') + 1)}};
    }

    void note(const std::string& text) {
        if (std::ranges::count(m_profile.notes, text) == 0) m_profile.notes.push_back(text);
    }

    Measurement probe(Probes probes, std::string_view what) {
        probes.mayFail = true;
        Finished finished = m_pipeline.run({.planner = &m_planner,
                                            .plan = m_plan,
                                            .samples = 1,
                                            .proven = true,
                                            .probes = std::move(probes)});
        if (finished.measurement.status != Status::Ok)
            note(fmt::format("{} cannot be measured: {}.", what, finished.measurement.message));
        return std::move(finished.measurement);
    }

    Profile m_profile;
    Pipeline m_pipeline;
    Kernel m_kernel;
    Planner m_planner;
    Plan m_plan;
    Circumstances m_circumstances;
    std::vector<Counters> m_byInstruction;
};

/// rocprofv3 watches a program from outside, so it is given a stand-alone one.
void traceOnAmd(const Kernel& kernel, const Configuration& configuration,
                const ProfileOptions& options, Profile& profile, Control& control) {
    if (!DeviceName(options.device).place.empty()) {
        profile.notes.emplace_back(
            "For counters and a thread trace, run Hone on the machine that has the device.");
        return;
    }
    try {
        const TemporaryFolder folder;
        RocprofJob job{.folder = folder.path(), .stage = options.stage};
        if (!findRocprof().empty()) {
            const Standalone standalone =
                writeStandalone(kernel, configuration, options.device, folder.path(), control);
            job.words = {buildStandalone(standalone, control)};
            job.kernels = standalone.kernels;
        }
        profileWithRocprof(job, profile, control);
        if (!profile.listing.instructions.empty())
            std::erase_if(profile.findings, [](const Finding& finding) {
                return finding.topic == "unknown_limiter";
            });
    } catch (const Stopped&) {
        throw;
    } catch (const Error& error) {
        profile.notes.push_back(fmt::format("rocprofv3 cannot be run: {}.", error.what()));
    }
}

}  // namespace

Profile profileKernel(const Kernel& kernel, const Configuration& configuration,
                      const ProfileOptions& options, Control& control) {
    options.stage("time and energy");
    ProfileSession session(kernel, configuration, options, control);
    session.measure();
    if (session.device().api == Api::Hip) {
        const std::string device = session.device().id;
        Profile profile = std::move(session).conclude();
        traceOnAmd(kernel, configuration, {device, false, options.stage}, profile, control);
        return profile;
    }
    options.stage("counters");
    if (session.count()) {
        options.stage("instructions");
        session.sample();
    }
    return std::move(session).conclude();
}

}  // namespace hone
