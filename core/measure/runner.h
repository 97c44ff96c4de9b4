#pragma once

#include "core/measure/checker.h"

namespace hone {

/// Checks and times trials on one device.
class Runner {
public:
    Runner(Device& device, const DeviceInfo& info, std::function<void(const Deadline&)> announce);

    Workspace& workspace() { return m_workspace; }

    /// After a Crash, this runner and its device must not be used again.
    Measurement run(const Trial& trial);

private:
    void measure(const Trial& trial, Measurement& measurement);
    void runReference(const Trial& trial, const Launch& reference);
    void restoreInputs(const Launch& launch);
    /// `poison` also restores the outputs that have no fill, which only checking needs.
    std::vector<Sample> launch(const Trial& trial, const Launch& what, const Call& call,
                               unsigned count, bool poison);
    void collect(const Trial& trial, const Call& call, unsigned count, Measurement& measurement);

    Device& m_device;
    DeviceInfo m_info;
    std::function<void(const Deadline&)> m_announce;
    Workspace m_workspace;
    Checker m_checker;
    /// The clock worth waiting for. It falls once waiting has proved useless.
    double m_reachableMhz;
};

}  // namespace hone
