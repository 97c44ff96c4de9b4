#pragma once

#include "backends/gpu/runtime.h"
#include "backends/library.h"

/// The part of libamdhip64 that Hone uses, declared here so that a build needs no ROCm.
/// tests/rocm/header_check.cpp compares every line with ROCm's own headers.
namespace hone::hip {

enum class Result : int { Success = 0, OutOfMemory = 2, NoDevice = 100 };

enum class Attribute : int {
    ClockRate = 5,
    CooperativeLaunch = 10,
    L2CacheSize = 19,
    MaxBlockDimX = 26,
    MaxBlockDimY = 27,
    MaxBlockDimZ = 28,
    MaxGridDimX = 29,
    MaxGridDimY = 30,
    MaxGridDimZ = 31,
    MaxThreadsPerBlock = 56,
    MultiprocessorCount = 63,
    PciBusId = 67,
    PciDeviceId = 68,
    PciDomainID = 69,
    MaxSharedMemoryPerBlock = 74,
    ImageSupport = 10014,
    WallClockRate = 10017,
};

enum class FunctionAttribute : int { MaxThreadsPerBlock = 0, MaxDynamicSharedBytes = 8 };
enum class MemoryType : int { Device = 2, Array = 10 };
enum class ResourceType : int { Array = 0, Linear = 2 };

inline constexpr unsigned streamNonBlocking = 0x1;
inline constexpr unsigned hostMallocMapped = 0x2;
inline constexpr unsigned hostMallocCoherent = 0x40000000;
inline constexpr unsigned eventDisableSystemFence = 0x20000000;
inline constexpr int memcpyDefault = 4;
inline constexpr int captureThreadLocal = 1;

/// hipDeviceProp_tR0600. No attribute gives the architecture's name.
struct Properties {
    std::array<char, 256> name;
    std::array<char, 32> unusedIds;
    std::size_t memoryBytes;
    std::array<char, 864> unusedLimits;
    /// Such as "gfx942:sramecc+:xnack-".
    std::array<char, 256> architecture;
    std::array<char, 56> unusedRest;
};

/// HIP_ARRAY3D_DESCRIPTOR.
struct ArrayDescription {
    std::size_t width, height, depth;
    int format;
    unsigned channels;
    unsigned flags;
};

/// HIP_MEMCPY3D.
struct ArrayCopy {
    struct Side {
        std::size_t xBytes, y, z, level;
        MemoryType type;
        const void* host;
        void* device;
        void* array;
        std::size_t pitch, height;
    };
    Side from, to;
    std::size_t widthBytes, height, depth;
};

/// HIP_RESOURCE_DESC. Of an array, only `arrayOrAddress` counts.
struct ResourceDescription {
    ResourceType type;
    void* arrayOrAddress;
    int format;
    unsigned channels;
    std::size_t bytes;
    std::array<char, 104> unused;
    unsigned flags;
};

/// HIP_TEXTURE_DESC.
struct TextureDescription {
    std::array<int, 3> addressModes;
    int filterMode;
    unsigned flags;
    std::array<char, 84> unused;
};

#define HONE_HIP_FUNCTION(name, ...) \
    Result (*name)(__VA_ARGS__) = reinterpret_cast<Result (*)(__VA_ARGS__)>(library.symbol(#name))

/// Streams, events, modules, functions, graphs, arrays and textures are all void*.
struct Driver {
    Library library;
    HONE_HIP_FUNCTION(hipRuntimeGetVersion, int* version);
    HONE_HIP_FUNCTION(hipGetDeviceCount, int* count);
    HONE_HIP_FUNCTION(hipGetDevicePropertiesR0600, Properties* properties, int device);
    HONE_HIP_FUNCTION(hipDeviceGetAttribute, int* value, Attribute attribute, int device);
    HONE_HIP_FUNCTION(hipSetDevice, int device);
    HONE_HIP_FUNCTION(hipStreamCreateWithFlags, void** stream, unsigned flags);
    HONE_HIP_FUNCTION(hipStreamSynchronize, void* stream);
    HONE_HIP_FUNCTION(hipMalloc, void** address, std::size_t bytes);
    HONE_HIP_FUNCTION(hipFree, void* address);
    HONE_HIP_FUNCTION(hipHostMalloc, void** host, std::size_t bytes, unsigned flags);
    HONE_HIP_FUNCTION(hipHostGetDevicePointer, void** address, void* host, unsigned flags);
    HONE_HIP_FUNCTION(hipHostFree, void* host);
    HONE_HIP_FUNCTION(hipMemcpyAsync, void* to, const void* from, std::size_t bytes, int kind,
                      void* stream);
    HONE_HIP_FUNCTION(hipMemsetD32Async, void* to, int word, std::size_t count, void* stream);
    HONE_HIP_FUNCTION(hipModuleLoadData, void** module, const void* image);
    HONE_HIP_FUNCTION(hipModuleUnload, void* module);
    HONE_HIP_FUNCTION(hipModuleGetFunction, void** function, void* module, const char* name);
    HONE_HIP_FUNCTION(hipModuleGetGlobal, void** address, std::size_t* bytes, void* module,
                      const char* name);
    HONE_HIP_FUNCTION(hipFuncGetAttribute, int* value, FunctionAttribute attribute, void* function);
    HONE_HIP_FUNCTION(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks,
                      void* function, int threads, std::size_t sharedBytes);
    HONE_HIP_FUNCTION(hipModuleLaunchKernel, void* function, unsigned gridX, unsigned gridY,
                      unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                      unsigned sharedBytes, void* stream, void** arguments, void** extra);
    HONE_HIP_FUNCTION(hipModuleLaunchCooperativeKernel, void* function, unsigned gridX,
                      unsigned gridY, unsigned gridZ, unsigned blockX, unsigned blockY,
                      unsigned blockZ, unsigned sharedBytes, void* stream, void** arguments);
    HONE_HIP_FUNCTION(hipArray3DCreate, void** array, const ArrayDescription* description);
    HONE_HIP_FUNCTION(hipArrayDestroy, void* array);
    HONE_HIP_FUNCTION(hipDrvMemcpy3DAsync, const ArrayCopy* copy, void* stream);
    HONE_HIP_FUNCTION(hipTexObjectCreate, void** texture, const ResourceDescription* resource,
                      const TextureDescription* sampling, const void* view);
    HONE_HIP_FUNCTION(hipTexObjectDestroy, void* texture);
    HONE_HIP_FUNCTION(hipEventCreateWithFlags, void** event, unsigned flags);
    HONE_HIP_FUNCTION(hipEventDestroy, void* event);
    HONE_HIP_FUNCTION(hipEventRecord, void* event, void* stream);
    HONE_HIP_FUNCTION(hipEventElapsedTime, float* milliseconds, void* start, void* end);
    HONE_HIP_FUNCTION(hipStreamBeginCapture, void* stream, int mode);
    HONE_HIP_FUNCTION(hipStreamEndCapture, void* stream, void** captured);
    HONE_HIP_FUNCTION(hipGraphDestroy, void* captured);
    HONE_HIP_FUNCTION(hipGraphInstantiateWithFlags, void** graph, void* captured,
                      unsigned long long flags);
    HONE_HIP_FUNCTION(hipGraphUpload, void* graph, void* stream);
    HONE_HIP_FUNCTION(hipGraphLaunch, void* graph, void* stream);
    HONE_HIP_FUNCTION(hipGraphExecDestroy, void* graph);
    using ErrorString = const char* (*)(Result);
    ErrorString hipGetErrorString =
        reinterpret_cast<ErrorString>(library.symbol("hipGetErrorString"));

    /// Throws `Failure` unless the call succeeded.
    template <class Failure = DeviceFault>
    void check(Result result) const {
        if (result != Result::Success) throw Failure(hipGetErrorString(result));
    }

    [[nodiscard]] std::uint32_t attribute(Attribute which, int device) const {
        int value = 0;
        check<Error>(hipDeviceGetAttribute(&value, which, device));
        return static_cast<std::uint32_t>(value);
    }
};

std::unique_ptr<gpu::Runtime> openRuntime(const Driver& driver, int ordinal);

}  // namespace hone::hip
