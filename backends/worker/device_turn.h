#pragma once

#include <functional>

#include "core/measure/device_info.h"
#include "core/power/knob_journal.h"
#include "core/supervise/process.h"

namespace hone {

/// Gives one Hone at a time, of any user, the device, and leaves its settings as they were.
class DeviceTurns {
public:
    explicit DeviceTurns(const DeviceInfo& device);

    /// Waits for the device, and does `work` with these knobs. Whatever a killed process has left
    /// changed is undone first. Returns whether it had to wait.
    bool take(const Knobs& knobs, const std::function<void()>& work);
    /// Throws Error where the device has none.
    Governor& governor();

private:
    void restore();

    DeviceInfo m_device;
    /// Where the file cannot be opened, nothing is locked.
    Descriptor m_lock;
    KnobJournal m_journal;
    std::unique_ptr<Governor> m_governor;
    std::optional<Subprocess> m_guardian;
};

/// The life of a guardian: it outlives a worker that changes settings, and then restores them.
void guard(Channel& worker);

}  // namespace hone
