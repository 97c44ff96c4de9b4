#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "backends/cuda/driver.h"
#include "backends/cuda/tensor_map.h"

namespace hone::cuda {
namespace {

using gpu::Address;
using gpu::Handle;
using gpu::Kernel;
using gpu::volumeOf;

CUfunction functionOf(const Kernel& kernel) {
    return static_cast<CUfunction>(kernel.function);
}

/// cuLaunchKernelEx's description of a launch. It points into itself.
class LaunchConfig : public CUlaunchConfig {
public:
    LaunchConfig(const Geometry& geometry, CUstream stream) : CUlaunchConfig{} {
        gridDimX = geometry.grid[0];
        gridDimY = geometry.grid[1];
        gridDimZ = geometry.grid[2];
        blockDimX = geometry.block[0];
        blockDimY = geometry.block[1];
        blockDimZ = geometry.block[2];
        sharedMemBytes = geometry.sharedBytes;
        hStream = stream;
        attrs = m_attributes.data();
        if (volumeOf(geometry.cluster) > 1) {
            auto& cluster = add(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION).clusterDim;
            cluster.x = geometry.cluster[0];
            cluster.y = geometry.cluster[1];
            cluster.z = geometry.cluster[2];
        }
    }
    LaunchConfig(const LaunchConfig&) = delete;
    LaunchConfig& operator=(const LaunchConfig&) = delete;

    CUlaunchAttributeValue& add(CUlaunchAttributeID id) {
        return (m_attributes.at(numAttrs++) = {.id = id}).value;
    }

private:
    std::array<CUlaunchAttribute, 2> m_attributes;
};

class CudaRuntime final : public gpu::Runtime {
public:
    CudaRuntime(const Driver& driver, int ordinal) : m_api(driver) {
        CUdevice device = 0;
        CUcontext context = nullptr;
        int major = 0;
        m_api.check<Error>(m_api.cuDriverGetVersion(&m_driverVersion));
        m_api.check<Error>(m_api.cuDeviceGet(&device, ordinal));
        m_api.check<Error>(m_api.cuDeviceGetAttribute(
            &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
        m_api.check<Error>(m_api.cuDeviceGetAttribute(
            &m_multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device));
        m_api.check<Error>(m_api.cuDevicePrimaryCtxRetain(&context, device));
        m_api.check<Error>(m_api.cuCtxSetCurrent(context));
        m_api.check<Error>(m_api.cuStreamCreate(&m_stream, CU_STREAM_NON_BLOCKING));
        m_hasSm90 = major >= 9;
    }

    gpu::Allocation allocate(std::size_t bytes, Placement placement) override {
        CUdeviceptr address = 0;
        void* host = nullptr;
        const CUresult result = placement == Placement::Pinned
                                    ? m_api.cuMemHostAlloc(&host, bytes, CU_MEMHOSTALLOC_DEVICEMAP)
                                    : m_api.cuMemAlloc(&address, bytes);
        if (result == CUDA_ERROR_OUT_OF_MEMORY) return {};
        m_api.check(result);
        if (host == nullptr) return {owned(address, m_api.cuMemFree), address};
        Handle owner(host, m_api.cuMemFreeHost);
        m_api.check(m_api.cuMemHostGetDevicePointer(&address, host, 0));
        return {std::move(owner), address, static_cast<char*>(host)};
    }

    void copy(Address to, Address from, std::size_t bytes) override {
        m_api.check(m_api.cuMemcpyAsync(to, from, bytes, m_stream));
    }

    void fill(Address to, std::uint32_t word, std::size_t count) override {
        m_api.check(m_api.cuMemsetD32Async(to, word, count, m_stream));
    }

    void synchronize() override { m_api.check(m_api.cuStreamSynchronize(m_stream)); }

    Handle loadModule(const std::string& image) override {
        CUmodule module = nullptr;
        const CUresult result = m_api.cuModuleLoadData(&module, image.data());
        if (result == CUDA_ERROR_INVALID_IMAGE || result == CUDA_ERROR_NO_BINARY_FOR_GPU) {
            throw LaunchRefused(m_api.explain(result) +
                                "; its options may name another GPU, or its compiler be too new "
                                "for the driver");
        }
        m_api.check<LaunchRefused>(result);
        return {module, m_api.cuModuleUnload};
    }

    Address findSymbol(const Handle& module, const std::string& name) override {
        CUdeviceptr address = 0;
        m_api.check<LaunchRefused>(m_api.cuModuleGetGlobal(
            &address, nullptr, static_cast<CUmodule>(module.get()), name.c_str()));
        return address;
    }

    Kernel findKernel(const Handle& module, const std::string& name) override {
        CUfunction function = nullptr;
        int mostThreads = 0;
        m_api.check<LaunchRefused>(m_api.cuModuleGetFunction(
            &function, static_cast<CUmodule>(module.get()), name.c_str()));
        m_api.check(m_api.cuFuncGetAttribute(&mostThreads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                                             function));
        if (m_hasSm90) {
            // Where this fails, so does the launch of a cluster of more than 8 blocks.
            m_api.cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED,
                                     1);
        }
        return {function, static_cast<std::uint64_t>(mostThreads), parameterBytesOf(function)};
    }

    bool allowSharedBytes(const Kernel& kernel, std::uint64_t bytes) override {
        return std::in_range<int>(bytes) &&
               m_api.cuFuncSetAttribute(functionOf(kernel),
                                        CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                        static_cast<int>(bytes)) == CUDA_SUCCESS;
    }

    std::uint64_t residentBlocks(const Kernel& kernel, const Geometry& geometry) override {
        int count = 0;
        if (volumeOf(geometry.cluster) > 1) {
            requireSm90("clusters");
            const LaunchConfig config(geometry, m_stream);
            checkLaunch(m_api.cuOccupancyMaxActiveClusters(&count, functionOf(kernel), &config),
                        geometry);
            return count * volumeOf(geometry.cluster);
        }
        m_api.check<LaunchRefused>(m_api.cuOccupancyMaxActiveBlocksPerMultiprocessor(
            &count, functionOf(kernel), static_cast<int>(volumeOf(geometry.block)),
            geometry.sharedBytes));
        return static_cast<std::uint64_t>(count) * m_multiprocessors;
    }

    void launch(const Kernel& kernel, const Geometry& geometry, void** arguments) override {
        if (volumeOf(geometry.cluster) > 1) requireSm90("clusters");
        LaunchConfig config(geometry, m_stream);
        // Graphs have edges for an early start from CUDA 12.3 on.
        const bool canStartEarly = m_hasSm90 && (!m_capturing || m_driverVersion >= 12030);
        if (geometry.cooperative) {
            config.add(CU_LAUNCH_ATTRIBUTE_COOPERATIVE).cooperative = 1;
        } else if (geometry.startsEarly && canStartEarly) {
            config.add(CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION)
                .programmaticStreamSerializationAllowed = 1;
        }
        checkLaunch(m_api.cuLaunchKernelEx(&config, functionOf(kernel), arguments, nullptr),
                    geometry);
    }

    gpu::TextureObject makeTexture(const gpu::TextureLayout& layout, Address data) override {
        gpu::TextureObject made;
        CUDA_RESOURCE_DESC resource{};
        if (layout.isArray) {
            made.array = makeArray(layout, data);
            resource.resType = CU_RESOURCE_TYPE_ARRAY;
            resource.res.array.hArray = static_cast<CUarray>(made.array.get());
        } else {
            resource.resType = CU_RESOURCE_TYPE_LINEAR;
            resource.res.linear = {data, static_cast<CUarray_format>(layout.format),
                                   layout.channels, layout.rowBytes};
        }
        const auto edge = static_cast<CUaddress_mode>(layout.addressMode);
        const CUDA_TEXTURE_DESC sampling{
            {edge, edge, edge}, static_cast<CUfilter_mode>(layout.filterMode), layout.flags};
        CUtexObject object = 0;
        m_api.check<LaunchRefused>(m_api.cuTexObjectCreate(&object, &resource, &sampling, nullptr));
        made.owner = owned(object, m_api.cuTexObjectDestroy);
        made.value = object;
        return made;
    }

    gpu::EncodedTensorMap encode(const TensorMap& map, Address data) override {
        requireSm90("tensor maps");
        return encodeTensorMap(m_api, map, data);
    }

    Handle makeEvent() override {
        CUevent event = nullptr;
        m_api.check(m_api.cuEventCreate(&event, CU_EVENT_DEFAULT));
        return {event, m_api.cuEventDestroy};
    }

    void record(const Handle& event) override {
        m_api.check(m_api.cuEventRecord(static_cast<CUevent>(event.get()), m_stream));
    }

    float millisecondsBetween(const Handle& start, const Handle& end) override {
        float milliseconds = 0;
        m_api.check(m_api.cuEventElapsedTime(&milliseconds, static_cast<CUevent>(start.get()),
                                             static_cast<CUevent>(end.get())));
        return milliseconds;
    }

    [[nodiscard]] std::uint32_t ticksPerMillisecond() const override { return 1'000'000; }

    [[nodiscard]] bool canCapture(const Geometry& /*geometry*/) const override { return true; }

    void beginCapture() override {
        m_api.check(m_api.cuStreamBeginCapture(m_stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
        m_capturing = true;
    }

    Handle endCapture() override {
        m_capturing = false;
        CUgraph graph = nullptr;
        if (m_api.cuStreamEndCapture(m_stream, &graph) != CUDA_SUCCESS) return {};
        return {graph, m_api.cuGraphDestroy};
    }

    Handle instantiate(const Handle& captured) override {
        CUgraphExec graph = nullptr;
        m_api.check<LaunchRefused>(
            m_api.cuGraphInstantiateWithFlags(&graph, static_cast<CUgraph>(captured.get()), 0));
        Handle owner(graph, m_api.cuGraphExecDestroy);
        m_api.check<LaunchRefused>(m_api.cuGraphUpload(graph, m_stream));
        return owner;
    }

    void launchGraph(const Handle& graph) override {
        m_api.check(m_api.cuGraphLaunch(static_cast<CUgraphExec>(graph.get()), m_stream));
    }

private:
    /// For the objects that CUDA names by a number.
    static Handle owned(unsigned long long number, CUresult (*release)(unsigned long long)) {
        return {reinterpret_cast<void*>(number), [=](void*) { release(number); }};
    }

    void requireSm90(std::string_view feature) const {
        if (!m_hasSm90) throw LaunchRefused(fmt::format("{} need sm_90 or later", feature));
    }

    void checkLaunch(CUresult result, const Geometry& geometry) const {
        if (result == CUDA_ERROR_INVALID_CLUSTER_SIZE) {
            throw LaunchRefused(fmt::format(
                "a cluster of {} blocks is too large for the device, or doesn't suit the kernel's "
                "__cluster_dims__",
                fmt::join(geometry.cluster, " x ")));
        }
        m_api.check<LaunchRefused>(result);
    }

    std::optional<std::vector<std::size_t>> parameterBytesOf(CUfunction function) const {
        if (m_api.cuFuncGetParamInfo == nullptr) return {};
        std::vector<std::size_t> sizes;
        std::size_t offset = 0;
        std::size_t size = 0;
        while (m_api.cuFuncGetParamInfo(function, sizes.size(), &offset, &size) == CUDA_SUCCESS) {
            sizes.push_back(size);
        }
        return sizes;
    }

    Handle makeArray(const gpu::TextureLayout& layout, Address data) {
        const CUDA_ARRAY3D_DESCRIPTOR description{layout.width, layout.height, layout.depth,
                                                  static_cast<CUarray_format>(layout.format),
                                                  layout.channels};
        CUarray array = nullptr;
        m_api.check<LaunchRefused>(m_api.cuArray3DCreate(&array, &description));
        Handle owner(array, m_api.cuArrayDestroy);
        const std::size_t rows = std::max<std::size_t>(layout.height, 1);
        const CUDA_MEMCPY3D transfer{.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                                     .srcDevice = data,
                                     .srcPitch = layout.rowBytes,
                                     .srcHeight = rows,
                                     .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                                     .dstArray = array,
                                     .WidthInBytes = layout.rowBytes,
                                     .Height = rows,
                                     .Depth = std::max<std::size_t>(layout.depth, 1)};
        m_api.check<LaunchRefused>(m_api.cuMemcpy3DAsync(&transfer, m_stream));
        return owner;
    }

    const Driver& m_api;
    CUstream m_stream = nullptr;
    int m_driverVersion = 0;
    int m_multiprocessors = 0;
    bool m_hasSm90 = false;
    bool m_capturing = false;
};

}  // namespace

std::unique_ptr<gpu::Runtime> openRuntime(const Driver& driver, int ordinal) {
    return std::make_unique<CudaRuntime>(driver, ordinal);
}

}  // namespace hone::cuda
