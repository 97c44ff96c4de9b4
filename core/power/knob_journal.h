#pragma once

#include <filesystem>

#include "core/measure/device_info.h"
#include "core/power/sensor.h"

namespace hone {

/// Changes a device's settings so that any process can undo it: what they were goes to a file
/// first. Use it only while holding the device's lock.
class KnobJournal {
public:
    explicit KnobJournal(const DeviceInfo& device);

    /// Throws LaunchRefused for a value that the device doesn't offer.
    void apply(Governor& governor, const Knobs& knobs) const;
    /// Whether a change has yet to be undone.
    [[nodiscard]] bool pending() const;
    void undo(Governor& governor) const;
    /// Waits a few seconds at most for another process to do that.
    void awaitUndone() const;
    [[nodiscard]] const std::filesystem::path& file() const { return m_file; }

private:
    std::filesystem::path m_file;
};

}  // namespace hone
