#pragma once

#include "core/measure/logged_device.h"
#include "core/measure/workspace.h"

namespace hone {

using Announce = std::function<void(const Deadline&)>;

/// Times the launches of a trial.
class Sampler {
public:
    Sampler(LoggedDevice& device, const DeviceInfo& info, Workspace& workspace,
            const Announce& announce);

    /// Runs the trial's launch or one of its references once, from fresh and poisoned outputs.
    Sample runFresh(const Trial& trial, const Launch& what, std::span<const Call> calls);
    /// Takes as many samples as the trial deserves. `first` is from runFresh(), if that was called.
    void collect(const Trial& trial, std::optional<Sample> first, Measurement& measurement);
    /// The time of each step, with a warm cache.
    std::vector<StepTime> timeSteps(const Trial& trial);

private:
    void sampleLaunches(const Trial& trial, std::span<const Call> calls, unsigned count,
                        Measurement& measurement);
    /// Runs all reps, and returns the milliseconds of one.
    using Pass = std::function<float()>;
    Pass makePass(const Trial& trial, std::span<const Call> calls, std::optional<Sample> first);

    LoggedDevice& m_device;
    const DeviceInfo& m_info;
    Workspace& m_workspace;
    const Announce& m_announce;
    /// The clock worth waiting for. It falls once waiting has proved useless.
    double m_reachableMhz;
};

}  // namespace hone
