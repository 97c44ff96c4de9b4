#include "backends/gpu/gated_timer.h"

#include <algorithm>
#include <atomic>

#include "backends/gpu/graph.h"
#include "core/base/stopwatch.h"
#include "core/measure/statistics.h"

namespace hone::gpu {

/// Host memory that hone_gate reads and writes.
struct GatedTimer::Gate {
    std::atomic<unsigned> released;
    float clockMhz;
};

GatedTimer::GatedTimer(Runtime& runtime, const Binary& helpers)
    : m_runtime(runtime),
      m_helpers(runtime.loadModule(*helpers.image)),
      m_gateKernel(runtime.findKernel(m_helpers, "hone_gate")),
      m_emptyKernel(runtime.findKernel(m_helpers, "hone_nothing")),
      m_gateMemory(runtime.allocate(sizeof(Gate), Placement::Pinned)),
      m_start(runtime.makeEvent()),
      m_end(runtime.makeEvent()) {
    if (!m_gateMemory.owner) throw Error("no host memory could be pinned for timing");
    new (m_gateMemory.host) Gate{};
    m_launchControl.work = [this] { m_runtime.launch(m_emptyKernel, {}, nullptr); };
}

std::vector<Sample> GatedTimer::time(unsigned count, const std::function<void()>& prepare,
                                     const std::function<void()>& work) {
    return timeAgainst(m_launchControl, count, prepare, work);
}

std::vector<Sample> GatedTimer::timeGraph(unsigned count, const std::function<void()>& prepare,
                                          const std::function<void()>& work) {
    if (!m_graphControl.work) {
        m_graphControl.work = [this, empty = captureGraph(m_runtime, m_launchControl.work)] {
            m_runtime.launchGraph(empty);
        };
    }
    return timeAgainst(m_graphControl, count, prepare, work);
}

std::vector<Sample> GatedTimer::timeAgainst(Control& control, unsigned count,
                                            const std::function<void()>& prepare,
                                            const std::function<void()>& work) {
    // An empty kernel's own time. Measuring it would add more noise than it could correct.
    constexpr double emptyMilliseconds = 0.001;
    constexpr unsigned controlSamples = 24;
    // The overhead wanders by 0.1 us, and depends on `prepare`. That matters to short work only,
    // which is what gets many samples at once.
    constexpr unsigned manySamples = 8;
    if (!control.overhead || count >= manySamples) {
        // Restoring large outputs so often would run into the launch's time-out.
        const auto prepareIfQuick = [&, watch = Stopwatch()] {
            if (watch.elapsed() < Seconds(0.01)) prepare();
        };
        std::vector<float> times;
        for (const Sample& sample : rawSamples(controlSamples, prepareIfQuick, control.work))
            times.push_back(static_cast<float>(sample.milliseconds));
        control.overhead = estimate(times).value - emptyMilliseconds;
    }
    std::vector<Sample> samples = rawSamples(count, prepare, work);
    for (Sample& sample : samples)
        sample.milliseconds = std::max(sample.milliseconds - *control.overhead, emptyMilliseconds);
    return samples;
}

GatedTimer::Gate& GatedTimer::gate() const {
    return *std::launder(reinterpret_cast<Gate*>(m_gateMemory.host));
}

void GatedTimer::enqueueSample(const std::function<void()>& prepare,
                               const std::function<void()>& work) {
    unsigned ticket = ++m_ticket;
    std::uint32_t ticksPerMillisecond = m_runtime.ticksPerMillisecond();
    Address clock = m_gateMemory.address + offsetof(Gate, clockMhz);
    std::array<void*, 4> arguments{&m_gateMemory.address, &ticket, &ticksPerMillisecond, &clock};
    try {
        // Without this gate, a slow host would leave a gap after the flush, which shifts the time.
        // The first `prepare` may load the driver's own kernels, and wait for the device to do so.
        if (ticket > 1) m_runtime.launch(m_gateKernel, {}, arguments.data());
        prepare();
        m_runtime.launch(m_gateKernel, {}, arguments.data());
        m_runtime.record(m_start);
        work();
        m_runtime.record(m_end);
    } catch (const Error&) {
        gate().released = ticket;
        throw;
    }
    gate().released = ticket;
}

std::vector<Sample> GatedTimer::rawSamples(unsigned count, const std::function<void()>& prepare,
                                           const std::function<void()>& work) {
    // Samples whose gate gave up are taken again, a few times.
    constexpr unsigned mostRetries = 4;
    std::vector<Sample> samples;
    for (unsigned retries = 0; samples.size() < count;) {
        // One at a time: with more in the queue, an H100's samples are up to 2 us longer.
        enqueueSample(prepare, work);
        m_runtime.synchronize();
        const float clock = gate().clockMhz;
        if (clock == 0 && ++retries <= mostRetries) continue;
        samples.push_back(
            {m_runtime.millisecondsBetween(m_start, m_end), clock > 0 ? clock : unknown});
    }
    return samples;
}

}  // namespace hone::gpu
