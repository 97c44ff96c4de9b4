#pragma once

#include "core/measure/checker.h"
#include "core/measure/prober.h"

namespace hone {

/// Checks and times trials on one device.
class Runner {
public:
    /// `openHost` is called if a host function is the reference for another device.
    Runner(Device& device, DeviceInfo info, Announce announce,
           std::function<std::unique_ptr<Device>()> openHost, Instruments instruments);

    Workspace& workspace() { return m_workspace; }

    /// Makes the buffers and expected values of a trial that has no code and no references yet.
    void preload(const Trial& trial);
    /// After a Crash, this runner and its device must not be used again.
    Measurement run(const Trial& trial);

private:
    void measure(const Trial& trial, Measurement& measurement);
    /// Runs the trial's launch once, and judges it if the trial says so.
    Sample check(const Trial& trial, Measurement& measurement);
    /// Undoes what a wrong launch did to inputs and guards.
    void restoreAll(const Launch& launch);
    Outputs runReference(const Trial& trial, const Launch& reference);
    Outputs runHere(const Trial& trial, const Launch& reference);
    double checksum(const Trial& trial);

    DeviceInfo m_info;
    Announce m_announce;
    std::function<std::unique_ptr<Device>()> m_openHost;
    std::unique_ptr<Device> m_host;
    LoggedDevice m_device;
    Workspace m_workspace;
    Checker m_checker;
    Sampler m_sampler;
    Prober m_prober;
};

}  // namespace hone
