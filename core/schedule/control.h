#pragma once

#include <atomic>

#include "core/base/descriptor.h"
#include "core/base/error.h"

namespace hone {

/// Thrown out of any wait once the Control is stopped.
class Stopped : public Error {
public:
    Stopped() : Error("stopped") {}
};

/// Stops or pauses blocking work, from any thread or from a signal handler.
class Control {
public:
    Control();

    void stop();
    /// While paused no new work starts, and the time budget stands still.
    void setPaused(bool paused);

    [[nodiscard]] bool stopped() const { return m_stopped; }
    [[nodiscard]] bool paused() const { return m_paused; }

    /// Readable after a change, until acknowledge(); once stopped, for good, so that all threads
    /// wake.
    [[nodiscard]] int descriptor() const { return m_event.get(); }
    void acknowledge();

private:
    Descriptor m_event;
    std::atomic<bool> m_stopped = false;
    std::atomic<bool> m_paused = false;
};

}  // namespace hone
