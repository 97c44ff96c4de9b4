// Compiles only if backends/hip/driver.h agrees with the ROCm headers on the include path.
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>

#include "backends/hip/driver.h"

namespace hone::hip {
namespace {

/// Whether the two are passed alike. Our void* stands for any pointer, and enums for ints.
template <class Ours, class Theirs>
constexpr bool alike() {
    if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>) {
        using Target = std::remove_pointer_t<Ours>;
        if constexpr (std::is_void_v<Target>) {
            return true;
        } else {
            return alike<Target, std::remove_pointer_t<Theirs>>();
        }
    } else {
        return sizeof(Ours) == sizeof(Theirs) && alignof(Ours) == alignof(Theirs) &&
               std::is_pointer_v<Ours> == std::is_pointer_v<Theirs> &&
               std::is_class_v<Ours> == std::is_class_v<Theirs> &&
               std::is_floating_point_v<Ours> == std::is_floating_point_v<Theirs>;
    }
}

template <class... Ours, class... Theirs>
constexpr bool sameCall(Result (*Driver::*)(Ours...), hipError_t (*)(Theirs...)) {
    return (alike<Ours, Theirs>() && ...);
}

#define CALL(name) static_assert(sameCall(&Driver::name, &::name))
#define OVERLOADED_CALL(name, ...) \
    static_assert(sameCall(&Driver::name, static_cast<hipError_t (*)(__VA_ARGS__)>(&::name)))
#define VALUE(ours, theirs) static_assert(static_cast<long>(ours) == static_cast<long>(theirs))
#define ATTRIBUTE(name) VALUE(Attribute::name, hipDeviceAttribute##name)
#define FIELD(Ours, ours, Theirs, theirs)                             \
    static_assert(offsetof(Ours, ours) == offsetof(Theirs, theirs) && \
                  sizeof(Ours{}.ours) == sizeof(Theirs{}.theirs))

CALL(hipRuntimeGetVersion);
CALL(hipGetDeviceCount);
CALL(hipGetDevicePropertiesR0600);
CALL(hipDeviceGetAttribute);
CALL(hipSetDevice);
CALL(hipStreamCreateWithFlags);
CALL(hipStreamSynchronize);
OVERLOADED_CALL(hipMalloc, void**, size_t);
CALL(hipFree);
OVERLOADED_CALL(hipHostMalloc, void**, size_t, unsigned);
CALL(hipHostGetDevicePointer);
CALL(hipHostFree);
CALL(hipMemcpyAsync);
CALL(hipMemsetD32Async);
CALL(hipModuleLoadData);
CALL(hipModuleUnload);
CALL(hipModuleGetFunction);
CALL(hipModuleGetGlobal);
CALL(hipFuncGetAttribute);
CALL(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor);
CALL(hipModuleLaunchKernel);
CALL(hipModuleLaunchCooperativeKernel);
CALL(hipArray3DCreate);
CALL(hipArrayDestroy);
CALL(hipDrvMemcpy3DAsync);
CALL(hipTexObjectCreate);
CALL(hipTexObjectDestroy);
CALL(hipEventCreateWithFlags);
CALL(hipEventDestroy);
CALL(hipEventRecord);
CALL(hipEventElapsedTime);
CALL(hipStreamBeginCapture);
CALL(hipStreamEndCapture);
CALL(hipGraphDestroy);
CALL(hipGraphInstantiateWithFlags);
CALL(hipGraphUpload);
CALL(hipGraphLaunch);
CALL(hipGraphExecDestroy);
static_assert(std::is_same_v<decltype(&::hipGetErrorString), const char* (*)(hipError_t)>);

ATTRIBUTE(ClockRate);
ATTRIBUTE(CooperativeLaunch);
ATTRIBUTE(L2CacheSize);
ATTRIBUTE(MaxBlockDimX);
ATTRIBUTE(MaxBlockDimY);
ATTRIBUTE(MaxBlockDimZ);
ATTRIBUTE(MaxGridDimX);
ATTRIBUTE(MaxGridDimY);
ATTRIBUTE(MaxGridDimZ);
ATTRIBUTE(MaxThreadsPerBlock);
ATTRIBUTE(MultiprocessorCount);
ATTRIBUTE(PciBusId);
ATTRIBUTE(PciDeviceId);
ATTRIBUTE(PciDomainID);
ATTRIBUTE(MaxSharedMemoryPerBlock);
ATTRIBUTE(ImageSupport);
ATTRIBUTE(WallClockRate);
VALUE(Result::Success, hipSuccess);
VALUE(Result::OutOfMemory, hipErrorOutOfMemory);
VALUE(Result::NoDevice, hipErrorNoDevice);
VALUE(FunctionAttribute::MaxThreadsPerBlock, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
VALUE(FunctionAttribute::MaxDynamicSharedBytes, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
VALUE(MemoryType::Device, hipMemoryTypeDevice);
VALUE(MemoryType::Array, hipMemoryTypeArray);
VALUE(ResourceType::Array, HIP_RESOURCE_TYPE_ARRAY);
VALUE(ResourceType::Linear, HIP_RESOURCE_TYPE_LINEAR);
VALUE(streamNonBlocking, hipStreamNonBlocking);
VALUE(hostMallocMapped, hipHostMallocMapped);
VALUE(hostMallocCoherent, hipHostMallocCoherent);
VALUE(eventDisableSystemFence, hipEventDisableSystemFence);
VALUE(memcpyDefault, hipMemcpyDefault);
VALUE(captureThreadLocal, hipStreamCaptureModeThreadLocal);
VALUE(gpu::TexelFormat::UInt8, HIP_AD_FORMAT_UNSIGNED_INT8);
VALUE(gpu::TexelFormat::UInt16, HIP_AD_FORMAT_UNSIGNED_INT16);
VALUE(gpu::TexelFormat::UInt32, HIP_AD_FORMAT_UNSIGNED_INT32);
VALUE(gpu::TexelFormat::Int8, HIP_AD_FORMAT_SIGNED_INT8);
VALUE(gpu::TexelFormat::Int16, HIP_AD_FORMAT_SIGNED_INT16);
VALUE(gpu::TexelFormat::Int32, HIP_AD_FORMAT_SIGNED_INT32);
VALUE(gpu::TexelFormat::Float16, HIP_AD_FORMAT_HALF);
VALUE(gpu::TexelFormat::Float32, HIP_AD_FORMAT_FLOAT);
VALUE(gpu::AddressMode::Wrap, HIP_TR_ADDRESS_MODE_WRAP);
VALUE(gpu::AddressMode::Clamp, HIP_TR_ADDRESS_MODE_CLAMP);
VALUE(gpu::AddressMode::Mirror, HIP_TR_ADDRESS_MODE_MIRROR);
VALUE(gpu::AddressMode::Border, HIP_TR_ADDRESS_MODE_BORDER);
VALUE(gpu::FilterMode::Point, HIP_TR_FILTER_MODE_POINT);
VALUE(gpu::FilterMode::Linear, HIP_TR_FILTER_MODE_LINEAR);
VALUE(gpu::readAsIntegerFlag, HIP_TRSF_READ_AS_INTEGER);
VALUE(gpu::normalizedCoordinatesFlag, HIP_TRSF_NORMALIZED_COORDINATES);

// The sizes of these are checked with the calls that take them.
FIELD(Properties, name, hipDeviceProp_tR0600, name);
FIELD(Properties, memoryBytes, hipDeviceProp_tR0600, totalGlobalMem);
FIELD(Properties, architecture, hipDeviceProp_tR0600, gcnArchName);
FIELD(ArrayDescription, width, HIP_ARRAY3D_DESCRIPTOR, Width);
FIELD(ArrayDescription, height, HIP_ARRAY3D_DESCRIPTOR, Height);
FIELD(ArrayDescription, depth, HIP_ARRAY3D_DESCRIPTOR, Depth);
FIELD(ArrayDescription, format, HIP_ARRAY3D_DESCRIPTOR, Format);
FIELD(ArrayDescription, channels, HIP_ARRAY3D_DESCRIPTOR, NumChannels);
FIELD(ArrayDescription, flags, HIP_ARRAY3D_DESCRIPTOR, Flags);
FIELD(ArrayCopy, from.xBytes, HIP_MEMCPY3D, srcXInBytes);
FIELD(ArrayCopy, from.y, HIP_MEMCPY3D, srcY);
FIELD(ArrayCopy, from.z, HIP_MEMCPY3D, srcZ);
FIELD(ArrayCopy, from.level, HIP_MEMCPY3D, srcLOD);
FIELD(ArrayCopy, from.type, HIP_MEMCPY3D, srcMemoryType);
FIELD(ArrayCopy, from.host, HIP_MEMCPY3D, srcHost);
FIELD(ArrayCopy, from.device, HIP_MEMCPY3D, srcDevice);
FIELD(ArrayCopy, from.array, HIP_MEMCPY3D, srcArray);
FIELD(ArrayCopy, from.pitch, HIP_MEMCPY3D, srcPitch);
FIELD(ArrayCopy, from.height, HIP_MEMCPY3D, srcHeight);
FIELD(ArrayCopy, to.xBytes, HIP_MEMCPY3D, dstXInBytes);
FIELD(ArrayCopy, to.type, HIP_MEMCPY3D, dstMemoryType);
FIELD(ArrayCopy, to.array, HIP_MEMCPY3D, dstArray);
FIELD(ArrayCopy, widthBytes, HIP_MEMCPY3D, WidthInBytes);
FIELD(ArrayCopy, height, HIP_MEMCPY3D, Height);
FIELD(ArrayCopy, depth, HIP_MEMCPY3D, Depth);
FIELD(ResourceDescription, type, HIP_RESOURCE_DESC, resType);
FIELD(ResourceDescription, arrayOrAddress, HIP_RESOURCE_DESC, res.array.hArray);
FIELD(ResourceDescription, arrayOrAddress, HIP_RESOURCE_DESC, res.linear.devPtr);
FIELD(ResourceDescription, format, HIP_RESOURCE_DESC, res.linear.format);
FIELD(ResourceDescription, channels, HIP_RESOURCE_DESC, res.linear.numChannels);
FIELD(ResourceDescription, bytes, HIP_RESOURCE_DESC, res.linear.sizeInBytes);
FIELD(ResourceDescription, flags, HIP_RESOURCE_DESC, flags);
FIELD(TextureDescription, addressModes, HIP_TEXTURE_DESC, addressMode);
FIELD(TextureDescription, filterMode, HIP_TEXTURE_DESC, filterMode);
FIELD(TextureDescription, flags, HIP_TEXTURE_DESC, flags);

}  // namespace
}  // namespace hone::hip
