#include "core/suite/run_suite.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <mutex>

#include "core/measure/statistics.h"
#include "core/schedule/crew.h"
#include "core/schedule/each_device.h"
#include "core/schedule/score.h"
#include "core/share/attachments.h"
#include "core/share/git_commit.h"
#include "core/suite/ceilings.h"
#include "core/suite/entry_queue.h"
#include "core/suite/suite_store.h"
#include "core/suite/winners.h"

namespace hone {
namespace {

/// One that this device runs, by which the device is found.
Language languageFor(const std::string& device, std::span<const SuiteEntry> entries) {
    if (!DeviceName(device).local.empty()) return anyLanguageOf(device);
    Language chosen = entries.front().kernel.program.source->language;
    for (const SuiteEntry& entry : entries) {
        const Language language = entry.kernel.program.source->language;
        if (isHost(chosen) || language == Language::Portable) chosen = language;
    }
    return chosen;
}

/// A device that has died looks like a kernel that fails, until a new worker cannot open it.
void requireAlive(Pipeline& pipeline) {
    pipeline.machine().ask<Measurement>(Trial{.check = false, .sampling = {.count = 0}});
}

/// Doubles the passes while the budget lasts. A failure in them is the kernel's.
void addPassesUntilSteady(Pipeline& pipeline, Finished& finished) {
    constexpr double budgetSeconds = 0.5;
    constexpr std::size_t mostPasses = 80;
    Measurement& all = finished.measurement;
    double spent = all.seconds[2];
    while (all.status == Status::Ok && !isSteady(all.samples) && all.samples.size() < mostPasses &&
           2 * spent < budgetSeconds) {
        const Measurement more = pipeline
                                     .run({.planner = finished.job.planner,
                                           .plan = finished.job.plan,
                                           .samples = all.samples.size(),
                                           .warmUps = finished.job.warmUps,
                                           .proven = true})
                                     .measurement;
        all.samples.insert(all.samples.end(), more.samples.begin(), more.samples.end());
        spent += more.seconds[2];
        if (more.status != Status::Ok) all = more;
    }
}

/// What the devices' threads share.
class SuiteRunner {
public:
    SuiteRunner(std::span<const SuiteEntry> entries, const SuiteOptions& options,
                SuiteObserver& observer, Control& control)
        : m_entries(entries),
          m_options(options),
          m_observer(observer),
          m_control(control),
          m_run{.label = options.label,
                .graphs = std::ranges::any_of(
                    entries, [](const SuiteEntry& entry) { return entry.kernel.graph; })} {
        for (const SuiteEntry& entry : entries) {
            const std::filesystem::path& project = entry.kernel.projectPath;
            if (!entry.kernel.parameters.empty() && !m_shipped.contains(project.parent_path()))
                m_shipped[project.parent_path()] = shippedWinners(project);
        }
    }

    SuiteRun takeRun() { return std::move(m_run); }

    void runOn(const std::string& id) {
        std::optional<Pipeline> pipeline;
        std::string subject;
        const auto open = [&] {
            pipeline.emplace(
                m_control, OpenDevice{id, languageFor(id, m_entries)},
                Pipeline::Hooks{.note = [&](const std::string& text) { note(subject + text); }});
        };
        open();
        Share& share = enlist(*pipeline);
        for (std::vector<const SuiteEntry*> left; !(left = share.queue.take()).empty();
             share.queue.giveBack({})) {
            try {
                if (m_options.tuning) tuneAll(left, pipeline->device());
                progress("compiling");
                std::list<Planner> planners;
                const std::vector<std::pair<const SuiteEntry*, Job>> jobs =
                    planAll(left, pipeline->device(), share, planners);
                left.clear();
                for (const auto& [entry, job] : jobs) left.push_back(entry);
                for (const auto& [entry, job] : jobs) pipeline->compileAhead(job);
                // Then no compiler disturbs a host clock, and neighbours share their data.
                pipeline->awaitBuilds();
                for (const auto& [entry, job] : jobs) {
                    subject = entry->fullName + ": ";
                    progress(entry->fullName + " " + entry->variant);
                    const auto run = [&, &entry = entry, &job = job] {
                        Finished finished = pipeline->run(job);
                        if (!m_options.passes && !pipeline->device().isCpu)
                            addPassesUntilSteady(*pipeline, finished);
                        if (finished.measurement.status == Status::Crash) requireAlive(*pipeline);
                        add(*entry, share, finished);
                    };
                    attempt(*entry, share, run, [&] {
                        open();
                        requireAlive(*pipeline);
                    });
                    left.erase(left.begin());
                }
            } catch (...) {
                share.queue.giveBack(left);
                throw;
            }
        }
    }

    /// Whether other devices have done all that a lost one left.
    [[nodiscard]] bool madeUp() const {
        return m_options.share && !m_shares.empty() && m_shares.front().queue.empty();
    }

private:
    /// What one device, or all that share the suite, must run.
    struct Share {
        Share(DeviceInfo first, std::span<const SuiteEntry* const> entries, std::size_t devices)
            : device(std::move(first)), queue(entries, devices) {}

        DeviceInfo device;
        EntryQueue queue;
    };

    /// A fault in one kernel's project or reference is that kernel's result, provided that the
    /// device can `recover`.
    void attempt(const SuiteEntry& entry, const Share& share, const std::function<void()>& work,
                 const std::function<void()>& recover) {
        try {
            work();
        } catch (const Stopped&) {
            throw;
        } catch (const MachineLost&) {
            throw;
        } catch (const Error& error) {
            recover();
            add({.kernel = entry.fullName,
                 .variant = entry.variant,
                 .device = share.device.id,
                 .deviceName = share.device.name,
                 .status = Status::LaunchError,
                 .message = error.what()});
        }
    }

    std::vector<std::pair<const SuiteEntry*, Job>> planAll(
        std::span<const SuiteEntry* const> entries, const DeviceInfo& device, const Share& share,
        std::list<Planner>& planners) {
        const std::vector<Winner> stored = storedWinners(m_options.database);
        std::vector<std::pair<const SuiteEntry*, Job>> jobs;
        for (const SuiteEntry* entry : entries) {
            const Configuration configuration = configurationFor(entry->kernel, device, stored);
            attempt(
                *entry, share,
                [&] {
                    Planner& planner =
                        planners.emplace_back(entry->kernel, device, m_options.check, &m_control);
                    static_cast<void>(
                        planner.reference(configuration));  // fails now, not while compiling
                    jobs.emplace_back(entry, Job{.planner = &planner,
                                                 .plan = planner.plan(configuration),
                                                 .samples = m_options.passes.value_or(5),
                                                 .warmUps = m_options.warmUps,
                                                 .wantSteps = true,
                                                 .wantChecksum = true});
                },
                [] {});
        }
        return jobs;
    }

    void note(const std::string& text) {
        const std::scoped_lock lock(m_mutex);
        if (m_notes.insert(text).second) m_observer.noted(text);
    }

    void progress(const std::string& doing) {
        const std::scoped_lock lock(m_mutex);
        m_observer.progressed(m_run.results.size(), m_total, doing);
    }

    Share& enlist(Pipeline& pipeline) {
        DeviceInfo device = pipeline.device();
        // Those that share wait here while the first measures the ceilings.
        std::unique_lock first(m_joining, std::defer_lock);
        if (m_options.share) first.lock();
        if (m_options.share && !m_shares.empty()) {
            requireIdentical(m_shares.front().device, device);
            return m_shares.front();
        }
        std::vector<const SuiteEntry*> entries;
        for (const SuiteEntry& entry : m_entries) {
            if (runsOn(entry.kernel.program.source->language, device.api))
                entries.push_back(&entry);
        }
        if (entries.empty())
            throw InputError(fmt::format("none of the selected variants runs on {}", device.id));
        std::optional<Ceilings> ceilings = knownCeilings(device.id, device.name);
        if (!ceilings) {
            progress("measuring the ceilings of " + device.id);
            ceilings = measureCeilings(pipeline);
        }
        const std::scoped_lock lock(m_mutex);
        if (m_options.share) device.id = join(m_options.devices, "+");
        if (const Kernel& kernel = m_entries.front().kernel; !m_recorder) {
            m_recorder.emplace(m_options.database, m_run,
                               gitCommitOf(kernel.projectPath.parent_path(), sourcesOf(kernel)));
        }
        m_recorder->add(m_run.devices.emplace_back(
            SuiteDevice{device.id, device.name, device.driver, device.compiler, *ceilings}));
        m_total += entries.size();
        return m_shares.emplace_back(device, entries,
                                     m_options.share ? m_options.devices.size() : 1);
    }

    Configuration configurationFor(const Kernel& kernel, const DeviceInfo& device,
                                   std::vector<Winner> winners) {
        if (kernel.parameters.empty()) return {};
        std::ranges::copy(m_shipped.at(kernel.projectPath.parent_path()),
                          std::back_inserter(winners));
        const std::optional<Configuration> known = bestKnown(kernel, device, winners);
        if (known) return *known;
        if (std::ranges::any_of(winners, [&](const Winner& winner) {
                return winner.kernel == kernel.name && winner.deviceName == device.name &&
                       winner.api == apiOf(device.id);
            }))
            note(
                fmt::format("{}: no known winner fits its parameters any more, so it runs untuned; "
                            "--tune finds a new one.",
                            kernel.name));
        return startingPoint(kernel);
    }

    void tuneAll(std::span<const SuiteEntry* const> entries, const DeviceInfo& device) {
        const std::vector<Winner> stored = storedWinners(m_options.database);
        for (const SuiteEntry* entry : entries) {
            Kernel kernel = entry->kernel;
            if (std::ranges::none_of(kernel.parameters, [](const Parameter& parameter) {
                    return parameter.values.size() > 1;
                }))
                continue;
            progress("tuning " + entry->fullName);
            // The default is tried first. Without a reference it is the reference too, and so
            // stays.
            if (kernel.reference)
                kernel.defaultConfiguration = configurationFor(kernel, device, stored);
            TuneOptions options = *m_options.tuning;
            options.device = device.id;
            options.database = m_options.database;
            options.check = m_options.check;
            options.suiteSize = std::round(targetSizeOf(kernel));
            options.label = fmt::format("suite, size={:.0f}", options.suiteSize);
            TuneObserver silent;
            Summary summary;
            try {
                summary = tune(kernel, options, silent, m_control);
            } catch (const Error& error) {
                note(fmt::format("{} was not tuned: {}", entry->fullName, error.what()));
            }
            if (m_control.stopped()) throw Stopped();
            for (const auto& [result, detail] : summary.failures) {
                if (result.status == Status::LaunchError) continue;
                note(fmt::format("{}: {} with {}: {}", entry->fullName, nameOf(result.status),
                                 describe(kernel.parameters, result.configuration),
                                 detail.message));
            }
        }
    }

    void add(const SuiteEntry& entry, const Share& share, const Finished& finished) {
        const Planner& planner = *finished.job.planner;
        const Plan& plan = finished.job.plan;
        const Measurement& measurement = finished.measurement;
        // A default configuration cannot vouch for itself.
        const bool checked = planner.checking() == Checking::Reference ||
                             (planner.checking() == Checking::DefaultConfiguration &&
                              plan.configuration != entry.kernel.defaultConfiguration);
        add({entry.fullName, entry.variant, share.device.id, share.device.name,
             workloadOf(entry.kernel, plan.launch),
             describe(entry.kernel.parameters, plan.configuration), measurement.status,
             measurement.message, checked, measurement.samples, measurement.checksum,
             measurement.steps, worksOnCpu(planner)});
    }

    void add(const SuiteResult& result) {
        const std::scoped_lock lock(m_mutex);
        m_run.results.push_back(result);
        m_recorder->add(result);
        m_observer.resultArrived(result);
    }

    std::span<const SuiteEntry> m_entries;
    const SuiteOptions& m_options;
    SuiteObserver& m_observer;
    Control& m_control;
    /// By folder.
    std::map<std::filesystem::path, std::vector<Winner>> m_shipped;
    std::mutex m_mutex;
    std::mutex m_joining;
    std::list<Share> m_shares;
    SuiteRun m_run;
    /// Made once a device has opened, so that a mistyped one leaves no empty run.
    std::optional<SuiteRecorder> m_recorder;
    std::set<std::string> m_notes;
    std::size_t m_total = 0;
};

}  // namespace

SuiteRun runSuite(std::span<const SuiteEntry> entries, const SuiteOptions& options,
                  SuiteObserver& observer, Control& control) {
    SuiteRunner runner(entries, options, observer, control);
    const std::vector<std::string> devices =
        options.devices.empty() ? std::vector<std::string>(1) : options.devices;
    const std::vector<std::exception_ptr> failures =
        onEachDevice(devices, control, [&](std::size_t at) { runner.runOn(devices[at]); });
    SuiteRun run = runner.takeRun();
    for (std::size_t at = 0; at < devices.size() && !control.stopped(); ++at) {
        try {
            if (failures[at]) std::rethrow_exception(failures[at]);
        } catch (const Error& error) {
            if (run.results.empty()) throw;
            if (runner.madeUp() && dynamic_cast<const InputError*>(&error) == nullptr) {
                observer.noted(fmt::format("The other devices did the work of {}: {}", devices[at],
                                           error.what()));
                continue;
            }
            run.failures.push_back(fmt::format(
                "{} failed: {}", devices[at].empty() ? "The device" : devices[at], error.what()));
        }
    }
    if (control.stopped()) run.failures.emplace_back("Stopped before the end.");
    return run;
}

}  // namespace hone
