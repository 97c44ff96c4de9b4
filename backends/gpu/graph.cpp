#include "backends/gpu/graph.h"

namespace hone::gpu {

Handle captureGraph(Runtime& runtime, const std::function<void()>& enqueue) {
    runtime.beginCapture();
    try {
        enqueue();
    } catch (const Error&) {
        runtime.endCapture();
        throw;
    }
    const Handle captured = runtime.endCapture();
    if (!captured) throw LaunchRefused("its launches cannot be captured in a graph");
    Handle graph = runtime.instantiate(captured);
    runtime.synchronize();
    return graph;
}

}  // namespace hone::gpu
