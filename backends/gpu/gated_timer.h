#pragma once

#include "backends/gpu/runtime.h"

namespace hone::gpu {

/// Times work between two events. Both wait behind a gate, a kernel that spins until all is in the
/// queue, so that the host's delays cannot get between them. What the events add is found by timing
/// an empty kernel in the same way, and taken out.
class GatedTimer {
public:
    GatedTimer(Runtime& runtime, const Binary& helpers);

    /// `prepare` and `work` only enqueue, and must not wait for the device.
    std::vector<Sample> time(unsigned count, const std::function<void()>& prepare,
                             const std::function<void()>& work);
    /// Likewise where the work is to launch a graph, whose start is no part of the time either.
    std::vector<Sample> timeGraph(unsigned count, const std::function<void()>& prepare,
                                  const std::function<void()>& work);

private:
    struct Gate;
    /// An empty kernel, started as the work is.
    struct Control {
        std::function<void()> work;
        /// By how many milliseconds the events last overstated it.
        std::optional<double> overhead;
    };

    [[nodiscard]] Gate& gate() const;
    void enqueueSample(const std::function<void()>& prepare, const std::function<void()>& work);
    std::vector<Sample> rawSamples(unsigned count, const std::function<void()>& prepare,
                                   const std::function<void()>& work);
    std::vector<Sample> timeAgainst(Control& control, unsigned count,
                                    const std::function<void()>& prepare,
                                    const std::function<void()>& work);

    Runtime& m_runtime;
    Handle m_helpers;
    Kernel m_gateKernel;
    Kernel m_emptyKernel;
    Allocation m_gateMemory;
    unsigned m_ticket = 0;
    Handle m_start;
    Handle m_end;
    Control m_launchControl;
    Control m_graphControl;
};

}  // namespace hone::gpu
