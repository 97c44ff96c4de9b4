#pragma once

#include "core/measure/profiler.h"
#include "core/measure/sampler.h"
#include "core/power/energy_meter.h"

namespace hone {

/// What measures a device beside its clock.
struct Instruments {
    Monitor& monitor;
    /// Called when first needed. Throws ProbeRefused.
    std::function<std::unique_ptr<Profiler>()> openProfiler;
};

/// Takes the probes of a trial that has been timed.
class Prober {
public:
    Prober(LoggedDevice& device, Workspace& workspace, const Announce& announce,
           Instruments instruments);

    void probe(const Trial& trial, Measurement& measurement);

private:
    void measureEnergy(const Trial& trial, double milliseconds, Measurement& measurement);
    Profiler& profiler();

    LoggedDevice& m_device;
    Workspace& m_workspace;
    const Announce& m_announce;
    Instruments m_instruments;
    EnergyMeter m_meter;
    std::unique_ptr<Profiler> m_profiler;
};

}  // namespace hone
