
#include <cuda.h>

#define CHECK(call) check(call, #call)
inline void check(CUresult result, const char* call) {
    if (result == CUDA_SUCCESS) return;
    const char* text = nullptr;
    cuGetErrorString(result, &text);
    fail(std::string(call) + ": " + (text != nullptr ? text : "unknown error"));
}

using Buffer = CUdeviceptr;

class Device {
public:
    explicit Device(const std::string& id) {
        CUdevice device = 0;
        CUcontext context = nullptr;
        CHECK(cuInit(0));
        CHECK(cuDeviceGet(&device, std::atoi(id.c_str())));
        CHECK(cuDevicePrimaryCtxRetain(&context, device));
        CHECK(cuCtxSetCurrent(context));
    }

    void load(const std::string& file) {
        CHECK(cuModuleLoadData(&m_module, readFile(file).data()));
    }

    Buffer buffer(std::size_t size, const std::string& file = "", bool pinned = false) {
        Buffer made = 0;
        void* host = nullptr;
        if (pinned) {
            CHECK(cuMemHostAlloc(&host, size, CU_MEMHOSTALLOC_DEVICEMAP));
            CHECK(cuMemHostGetDevicePointer(&made, host, 0));
        } else {
            CHECK(cuMemAlloc(&made, size));
        }
        if (!file.empty()) upload(made, size, file);
        return made;
    }

    void symbol(const char* name, std::size_t size, const std::string& file) {
        Buffer address = 0;
        CHECK(cuModuleGetGlobal(&address, nullptr, m_module, name));
        upload(address, size, file);
    }

    /// With no shape, `count` texels are read where they lie.
    CUtexObject texture(Buffer data, CUarray_format format, unsigned channels,
                        std::size_t texelBytes, std::size_t count, std::vector<std::size_t> shape,
                        CUaddress_mode edge, bool interpolates, unsigned flags) {
        CUDA_RESOURCE_DESC resource{};
        if (shape.empty()) {
            resource.resType = CU_RESOURCE_TYPE_LINEAR;
            resource.res.linear = {data, format, channels, count * texelBytes};
        } else {
            shape.resize(3);
            const CUDA_ARRAY3D_DESCRIPTOR array{shape[0], shape[1], shape[2], format, channels, 0};
            resource.resType = CU_RESOURCE_TYPE_ARRAY;
            CHECK(cuArray3DCreate(&resource.res.array.hArray, &array));
            CUDA_MEMCPY3D copy{};
            copy.srcMemoryType = CU_MEMORYTYPE_UNIFIED;
            copy.srcDevice = data;
            copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
            copy.dstArray = resource.res.array.hArray;
            copy.WidthInBytes = copy.srcPitch = shape[0] * texelBytes;
            copy.Height = copy.srcHeight = shape[1] > 0 ? shape[1] : 1;
            copy.Depth = shape[2] > 0 ? shape[2] : 1;
            CHECK(cuMemcpy3D(&copy));
        }
        CUDA_TEXTURE_DESC sampling{};
        for (CUaddress_mode& mode : sampling.addressMode) mode = edge;
        sampling.filterMode = interpolates ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT;
        sampling.flags = flags;
        CUtexObject made = 0;
        CHECK(cuTexObjectCreate(&made, &resource, &sampling, nullptr));
        return made;
    }

    CUtensorMap tensorMap(Buffer data, CUtensorMapDataType type, std::vector<cuuint64_t> shape,
                          std::vector<cuuint64_t> strideBytes, std::vector<cuuint32_t> box,
                          CUtensorMapSwizzle swizzle) {
        const std::vector<cuuint32_t> steps(shape.size(), 1);
        strideBytes.resize(shape.size());
        alignas(128) CUtensorMap made{};
        CHECK(cuTensorMapEncodeTiled(
            &made, type, shape.size(), reinterpret_cast<void*>(data), shape.data(),
            strideBytes.data(), box.data(), steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
            CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
        return made;
    }

    void launch(const char* name, const Geometry& geometry, std::vector<Argument> arguments) {
        const auto& [grid, block, shared, cluster, cooperative] = geometry;
        CUfunction function = nullptr;
        CHECK(cuModuleGetFunction(&function, m_module, name));
        CHECK(
            cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared));
        std::vector<CUlaunchAttribute> attributes(1);
        attributes[0].id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
        attributes[0].value.cooperative = cooperative;
        if (cluster[0] * cluster[1] * cluster[2] > 1) {
            CHECK(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED,
                                     1));
            attributes.emplace_back().id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
            attributes.back().value.clusterDim = {cluster[0], cluster[1], cluster[2]};
        }
        const CUlaunchConfig config{grid[0],
                                    grid[1],
                                    grid[2],
                                    block[0],
                                    block[1],
                                    block[2],
                                    shared,
                                    nullptr,
                                    attributes.data(),
                                    static_cast<unsigned>(attributes.size())};
        CHECK(cuLaunchKernelEx(&config, function, addressesOf(arguments).data(), nullptr));
    }

    void finish() { CHECK(cuCtxSynchronize()); }

    void save(Buffer buffer, std::size_t size, const std::string& file) {
        std::string content(size, '\0');
        CHECK(cuMemcpyDtoH(content.data(), buffer, size));
        writeFile(file, content);
    }

private:
    void upload(Buffer to, std::size_t size, const std::string& file) {
        std::string content = readFile(file);
        content.resize(size);
        CHECK(cuMemcpyHtoD(to, content.data(), size));
    }

    CUmodule m_module = nullptr;
};
