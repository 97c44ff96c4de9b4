#include "backends/compile/hip_headers.h"

namespace hone {
namespace {

// A header may follow the parameters' macros, so its own names are reserved ones.

constexpr const char* indexMacros = R"(#ifndef hipThreadIdx_x
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#endif
)";

constexpr const char* runtimeOnCuda = R"(#pragma once
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIPCC__ 1
#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__ 1
#endif

#include <hone_hip_indices.h>
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
typedef unsigned long long hipTextureObject_t;
typedef unsigned long long hipSurfaceObject_t;

// With a full mask, these wait for every lane of the warp that has not exited.
#define __shfl(...) __shfl_sync(0xffffffffu, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(0xffffffffu, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(0xffffffffu, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(0xffffffffu, __VA_ARGS__)
#define __ballot(...) ((unsigned long long)__ballot_sync(0xffffffffu, __VA_ARGS__))
// CUDA 12 declares these two, with code that no GPU from sm_70 on takes.
#define __any __hone_any
#define __all __hone_all
static __device__ __forceinline__ int __any(int __vote) { return __any_sync(0xffffffffu, __vote); }
static __device__ __forceinline__ int __all(int __vote) { return __all_sync(0xffffffffu, __vote); }

#define atomicAddNoRet(...) ((void)atomicAdd(__VA_ARGS__))
#define unsafeAtomicAdd atomicAdd
#define safeAtomicAdd atomicAdd

static __device__ __forceinline__ unsigned __lane_id() {
    unsigned __lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(__lane));
    return __lane;
}
)";

constexpr const char* bfloat16OnCuda = R"(#pragma once
#include <cuda_bf16.h>
typedef __nv_bfloat16 __hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;
typedef __nv_bfloat16_raw __hip_bfloat16_raw;
typedef __nv_bfloat162_raw __hip_bfloat162_raw;
typedef __nv_bfloat16 hip_bfloat16;
)";

constexpr const char* float8OnCuda = R"(#pragma once
#include <cuda_fp8.h>
typedef __nv_fp8_storage_t __hip_fp8_storage_t;
typedef __nv_fp8_e4m3 __hip_fp8_e4m3;
typedef __nv_fp8_e5m2 __hip_fp8_e5m2;
typedef __nv_fp8x2_e4m3 __hip_fp8x2_e4m3;
typedef __nv_fp8x2_e5m2 __hip_fp8x2_e5m2;
typedef __nv_fp8x4_e4m3 __hip_fp8x4_e4m3;
typedef __nv_fp8x4_e5m2 __hip_fp8x4_e5m2;
)";

constexpr const char* complexOnCuda = R"(#pragma once
#include <cuComplex.h>
typedef cuFloatComplex hipComplex;
typedef cuFloatComplex hipFloatComplex;
typedef cuDoubleComplex hipDoubleComplex;
#define make_hipComplex make_cuFloatComplex
#define make_hipFloatComplex make_cuFloatComplex
#define make_hipDoubleComplex make_cuDoubleComplex
#define hipCrealf cuCrealf
#define hipCimagf cuCimagf
#define hipConjf cuConjf
#define hipCaddf cuCaddf
#define hipCsubf cuCsubf
#define hipCmulf cuCmulf
#define hipCdivf cuCdivf
#define hipCabsf cuCabsf
#define hipCfmaf cuCfmaf
#define hipCreal cuCreal
#define hipCimag cuCimag
#define hipConj cuConj
#define hipCadd cuCadd
#define hipCsub cuCsub
#define hipCmul cuCmul
#define hipCdiv cuCdiv
#define hipCabs cuCabs
#define hipCfma cuCfma
)";

/// HIPRTC crashes on a header with no text at all.
constexpr const char* blankHeader = "\n";

}  // namespace

std::span<const MemoryHeader> headersOnCuda(Language language) {
    static constexpr auto headers = std::to_array<MemoryHeader>(
        {{"hip/hip_runtime.h", runtimeOnCuda},
         {"hone_hip_indices.h", indexMacros},
         {"hip/hip_runtime_api.h", blankHeader},
         {"hip/hip_common.h", blankHeader},
         {"hip/hip_vector_types.h", blankHeader},
         {"hip/device_functions.h", blankHeader},
         {"hip/math_functions.h", blankHeader},
         {"hip/hip_fp16.h", "#include <cuda_fp16.h>\n"},
         {"hip/hip_bf16.h", bfloat16OnCuda},
         {"hip/hip_bfloat16.h", "#include <hip/hip_bf16.h>\n"},
         {"hip/hip_fp8.h", float8OnCuda},
         {"hip/hip_complex.h", complexOnCuda},
         {"hip/hip_cooperative_groups.h", "#include <cooperative_groups.h>\n"}});
    return std::span(headers).first(language == Language::Hip ? headers.size() : 0);
}

std::span<const MemoryHeader> headersOnHiprtc() {
    static constexpr auto headers =
        std::to_array<MemoryHeader>({{"hip/hip_runtime.h", indexMacros},
                                     {"hip/hip_runtime_api.h", blankHeader},
                                     {"hip/hip_common.h", blankHeader},
                                     {"hip/hip_vector_types.h", blankHeader},
                                     {"hip/device_functions.h", blankHeader},
                                     {"hip/math_functions.h", blankHeader},
                                     {"hip/hip_math_constants.h", blankHeader},
                                     {"hip/hip_fp16.h", blankHeader},
                                     {"hip/hip_bfloat16.h", blankHeader},
                                     {"hip/hip_complex.h", blankHeader},
                                     {"hip/hip_cooperative_groups.h", blankHeader}});
    return headers;
}

}  // namespace hone
