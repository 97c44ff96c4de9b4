#pragma once

#include "backends/gpu/runtime.h"

namespace hone::gpu {

/// Times work between two events. Both wait behind a gate, a kernel that spins until all is in the
/// queue, so that the host's delays cannot get between them.
class GatedTimer {
public:
    /// Also measures what a pair of events adds to the time of a kernel between them.
    GatedTimer(Runtime& runtime, const Binary& helpers);

    /// `prepare` and `work` only enqueue, and `work` must not wait for the device.
    std::vector<Sample> time(unsigned count, const std::function<void()>& prepare,
                             const std::function<void()>& work);
    /// Likewise where the work is to launch a graph, whose start is no part of the time either.
    std::vector<Sample> timeGraph(unsigned count, const std::function<void()>& prepare,
                                  const std::function<void()>& work);

private:
    /// Samples that are enqueued at once. More could fill the driver's queue.
    static constexpr unsigned slots = 64;
    struct Gate;

    [[nodiscard]] Gate& gate() const;
    void enqueueSample(std::size_t slot, const std::function<void()>& work);
    std::vector<Sample> rawSamples(unsigned count, const std::function<void()>& prepare,
                                   const std::function<void()>& work);
    double typicalMilliseconds(const std::function<void()>& work);
    [[nodiscard]] std::vector<Sample> without(double overhead, std::vector<Sample> samples) const;

    Runtime& m_runtime;
    Handle m_helpers;
    Kernel m_gateKernel;
    Kernel m_emptyKernel;
    Allocation m_gateMemory;
    unsigned m_ticket = 0;
    std::array<Handle, slots> m_starts;
    std::array<Handle, slots> m_ends;
    /// All in milliseconds.
    double m_overhead = 0;
    std::optional<double> m_graphOverhead;
    double m_shortest = 0;
};

}  // namespace hone::gpu
