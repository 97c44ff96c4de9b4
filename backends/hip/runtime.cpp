#include <fmt/core.h>

#include <algorithm>

#include "backends/hip/driver.h"

namespace hone::hip {
namespace {

using gpu::Address;
using gpu::Handle;
using gpu::Kernel;

void* pointerTo(Address address) {
    return reinterpret_cast<void*>(address);
}

void checkGeometry(const Geometry& geometry) {
    if (gpu::volumeOf(geometry.cluster) > 1) throw LaunchRefused("AMD GPUs have no clusters");
    for (std::size_t axis = 0; axis < geometry.grid.size(); ++axis) {
        // HIP cuts some of these down to 32 bits without a word.
        const std::uint64_t threads = geometry.grid[axis] * geometry.block[axis];
        if (threads > std::numeric_limits<std::uint32_t>::max()) {
            throw LaunchRefused(fmt::format(
                "an AMD GPU's grid has under 2^32 threads on an axis, not {}", threads));
        }
    }
}

class HipRuntime final : public gpu::Runtime {
public:
    HipRuntime(const Driver& driver, int ordinal)
        : m_api(driver),
          m_ordinal(ordinal),
          m_ticksPerMillisecond(driver.attribute(Attribute::WallClockRate, ordinal)) {
        // The rate only bounds the wait at the gate, so the usual one will do where none is given.
        if (m_ticksPerMillisecond == 0) m_ticksPerMillisecond = 100'000;
        m_api.check<Error>(m_api.hipSetDevice(ordinal));
        m_api.check<Error>(m_api.hipStreamCreateWithFlags(&m_stream, streamNonBlocking));
    }

    gpu::Allocation allocate(std::size_t bytes, Placement placement) override {
        const bool pinned = placement == Placement::Pinned;
        void* memory = nullptr;
        // Only coherent memory shows a running kernel what the host writes.
        const Result result =
            pinned ? m_api.hipHostMalloc(&memory, bytes, hostMallocMapped | hostMallocCoherent)
                   : m_api.hipMalloc(&memory, bytes);
        if (result == Result::OutOfMemory) return {};
        m_api.check(result);
        Handle owner(memory, pinned ? m_api.hipHostFree : m_api.hipFree);
        void* address = memory;
        if (pinned) m_api.check(m_api.hipHostGetDevicePointer(&address, memory, 0));
        return {std::move(owner), reinterpret_cast<Address>(address),
                pinned ? static_cast<char*>(memory) : nullptr};
    }

    void copy(Address to, Address from, std::size_t bytes) override {
        m_api.check(
            m_api.hipMemcpyAsync(pointerTo(to), pointerTo(from), bytes, memcpyDefault, m_stream));
    }

    void fill(Address to, std::uint32_t word, std::size_t count) override {
        m_api.check(
            m_api.hipMemsetD32Async(pointerTo(to), static_cast<int>(word), count, m_stream));
    }

    void synchronize() override { m_api.check(m_api.hipStreamSynchronize(m_stream)); }

    Handle loadModule(const std::string& image) override {
        void* module = nullptr;
        // The runtime may read the image for as long as the module is loaded.
        const auto kept = std::make_shared<const std::string>(image);
        m_api.check<LaunchRefused>(m_api.hipModuleLoadData(&module, kept->data()));
        return {module, [kept, unload = m_api.hipModuleUnload](void* loaded) { unload(loaded); }};
    }

    Address findSymbol(const Handle& module, const std::string& name) override {
        void* address = nullptr;
        std::size_t bytes = 0;
        m_api.check<LaunchRefused>(
            m_api.hipModuleGetGlobal(&address, &bytes, module.get(), name.c_str()));
        return reinterpret_cast<Address>(address);
    }

    Kernel findKernel(const Handle& module, const std::string& name) override {
        Kernel kernel;
        m_api.check<LaunchRefused>(
            m_api.hipModuleGetFunction(&kernel.function, module.get(), name.c_str()));
        kernel.mostThreads = attributeOf(kernel, FunctionAttribute::MaxThreadsPerBlock);
        return kernel;
    }

    bool allowSharedBytes(const Kernel& kernel, std::uint64_t bytes) override {
        return bytes <= attributeOf(kernel, FunctionAttribute::MaxDynamicSharedBytes);
    }

    std::uint64_t residentBlocks(const Kernel& kernel, const Geometry& geometry) override {
        if (m_api.attribute(Attribute::CooperativeLaunch, m_ordinal) == 0) {
            throw LaunchRefused("this GPU has no cooperative launch");
        }
        int blocks = 0;
        m_api.check<LaunchRefused>(m_api.hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
            &blocks, kernel.function, static_cast<int>(gpu::volumeOf(geometry.block)),
            geometry.sharedBytes));
        return static_cast<std::uint64_t>(blocks) *
               m_api.attribute(Attribute::MultiprocessorCount, m_ordinal);
    }

    void launch(const Kernel& kernel, const Geometry& geometry, void** arguments) override {
        checkGeometry(geometry);
        const auto through = [&](auto function, auto... extra) {
            const Dimensions& grid = geometry.grid;
            const Dimensions& block = geometry.block;
            return function(kernel.function, grid[0], grid[1], grid[2], block[0], block[1],
                            block[2], geometry.sharedBytes, m_stream, arguments, extra...);
        };
        m_api.check<LaunchRefused>(geometry.cooperative
                                       ? through(m_api.hipModuleLaunchCooperativeKernel)
                                       : through(m_api.hipModuleLaunchKernel, nullptr));
    }

    gpu::TextureObject makeTexture(const gpu::TextureLayout& layout, Address data) override {
        if (m_api.attribute(Attribute::ImageSupport, m_ordinal) == 0) {
            throw LaunchRefused("this GPU has no texture units");
        }
        gpu::TextureObject made;
        ResourceDescription resource{ResourceType::Linear, pointerTo(data),
                                     static_cast<int>(layout.format), layout.channels,
                                     layout.rowBytes};
        if (layout.isArray) {
            made.array = makeArray(layout, data);
            resource = {ResourceType::Array, made.array.get()};
        }
        const auto edge = static_cast<int>(layout.addressMode);
        const TextureDescription sampling{
            {edge, edge, edge}, static_cast<int>(layout.filterMode), layout.flags};
        void* object = nullptr;
        m_api.check<LaunchRefused>(
            m_api.hipTexObjectCreate(&object, &resource, &sampling, nullptr));
        made.owner = {object, m_api.hipTexObjectDestroy};
        made.value = reinterpret_cast<std::uint64_t>(object);
        return made;
    }

    gpu::EncodedTensorMap encode(const TensorMap& /*map*/, Address /*data*/) override {
        throw LaunchRefused("AMD GPUs have no tensor maps");
    }

    Handle makeEvent() override {
        void* event = nullptr;
        // The fence would write the caches back within the time that is measured.
        m_api.check(m_api.hipEventCreateWithFlags(&event, eventDisableSystemFence));
        return {event, m_api.hipEventDestroy};
    }

    void record(const Handle& event) override {
        m_api.check(m_api.hipEventRecord(event.get(), m_stream));
    }

    float millisecondsBetween(const Handle& start, const Handle& end) override {
        float milliseconds = 0;
        m_api.check(m_api.hipEventElapsedTime(&milliseconds, start.get(), end.get()));
        return milliseconds;
    }

    [[nodiscard]] std::uint32_t ticksPerMillisecond() const override {
        return m_ticksPerMillisecond;
    }

    /// ROCm 6.0 would run a cooperative launch at once.
    [[nodiscard]] bool canCapture(const Geometry& geometry) const override {
        return !geometry.cooperative;
    }

    void beginCapture() override {
        m_api.check(m_api.hipStreamBeginCapture(m_stream, captureThreadLocal));
    }

    Handle endCapture() override {
        void* captured = nullptr;
        if (m_api.hipStreamEndCapture(m_stream, &captured) != Result::Success) return {};
        return {captured, m_api.hipGraphDestroy};
    }

    Handle instantiate(const Handle& captured) override {
        void* graph = nullptr;
        m_api.check<LaunchRefused>(m_api.hipGraphInstantiateWithFlags(&graph, captured.get(), 0));
        Handle owner(graph, m_api.hipGraphExecDestroy);
        m_api.check<LaunchRefused>(m_api.hipGraphUpload(graph, m_stream));
        return owner;
    }

    void launchGraph(const Handle& graph) override {
        m_api.check(m_api.hipGraphLaunch(graph.get(), m_stream));
    }

private:
    [[nodiscard]] std::uint64_t attributeOf(const Kernel& kernel, FunctionAttribute which) const {
        int value = 0;
        m_api.check(m_api.hipFuncGetAttribute(&value, which, kernel.function));
        return std::max(value, 0);
    }

    Handle makeArray(const gpu::TextureLayout& layout, Address data) {
        const ArrayDescription description{layout.width, layout.height, layout.depth,
                                           static_cast<int>(layout.format), layout.channels};
        void* array = nullptr;
        m_api.check<LaunchRefused>(m_api.hipArray3DCreate(&array, &description));
        Handle owner(array, m_api.hipArrayDestroy);
        const std::size_t rows = std::max<std::size_t>(layout.height, 1);
        const ArrayCopy transfer{.from = {.type = MemoryType::Device,
                                          .device = pointerTo(data),
                                          .pitch = layout.rowBytes,
                                          .height = rows},
                                 .to = {.type = MemoryType::Array, .array = array},
                                 .widthBytes = layout.rowBytes,
                                 .height = rows,
                                 .depth = std::max<std::size_t>(layout.depth, 1)};
        m_api.check<LaunchRefused>(m_api.hipDrvMemcpy3DAsync(&transfer, m_stream));
        return owner;
    }

    const Driver& m_api;
    int m_ordinal;
    std::uint32_t m_ticksPerMillisecond;
    void* m_stream = nullptr;
};

}  // namespace

std::unique_ptr<gpu::Runtime> openRuntime(const Driver& driver, int ordinal) {
    return std::make_unique<HipRuntime>(driver, ordinal);
}

}  // namespace hone::hip
