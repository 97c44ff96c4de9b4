#pragma once

#include <cuda.h>

#include "backends/gpu/runtime.h"
#include "backends/library.h"

// From CUDA 13 on the header names a second version, which drivers before 12.8 lack.
#undef cuEventElapsedTime

namespace hone::cuda {

struct Driver {
    Library library;
    HONE_FUNCTION(cuInit);
    HONE_FUNCTION(cuDriverGetVersion);
    HONE_FUNCTION(cuGetErrorString);
    HONE_FUNCTION(cuDeviceGetCount);
    HONE_FUNCTION(cuDeviceGet);
    HONE_FUNCTION(cuDeviceGetName);
    HONE_FUNCTION(cuDeviceGetAttribute);
    HONE_FUNCTION(cuDeviceTotalMem);
    HONE_FUNCTION(cuDevicePrimaryCtxRetain);
    HONE_FUNCTION(cuCtxSetCurrent);
    HONE_FUNCTION(cuCtxGetCurrent);
    HONE_FUNCTION(cuMemAlloc);
    HONE_FUNCTION(cuMemFree);
    HONE_FUNCTION(cuMemHostAlloc);
    HONE_FUNCTION(cuMemHostGetDevicePointer);
    HONE_FUNCTION(cuMemFreeHost);
    HONE_FUNCTION(cuMemcpyAsync);
    HONE_FUNCTION(cuMemcpy3DAsync);
    HONE_FUNCTION(cuMemsetD32Async);
    HONE_FUNCTION(cuModuleLoadData);
    HONE_FUNCTION(cuModuleUnload);
    HONE_FUNCTION(cuModuleGetFunction);
    HONE_FUNCTION(cuModuleGetGlobal);
    HONE_FUNCTION(cuFuncGetAttribute);
    HONE_FUNCTION(cuFuncSetAttribute);
    HONE_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor);
    HONE_FUNCTION(cuOccupancyMaxActiveClusters);
    HONE_FUNCTION(cuLaunchKernelEx);
    HONE_FUNCTION(cuArray3DCreate);
    HONE_FUNCTION(cuArrayDestroy);
    HONE_FUNCTION(cuTexObjectCreate);
    HONE_FUNCTION(cuTexObjectDestroy);
    HONE_FUNCTION(cuTensorMapEncodeTiled);
    HONE_FUNCTION(cuStreamBeginCapture);
    HONE_FUNCTION(cuStreamEndCapture);
    HONE_FUNCTION(cuGraphInstantiateWithFlags);
    HONE_FUNCTION(cuGraphUpload);
    HONE_FUNCTION(cuGraphLaunch);
    HONE_FUNCTION(cuGraphDestroy);
    HONE_FUNCTION(cuGraphExecDestroy);
    HONE_FUNCTION(cuStreamCreate);
    HONE_FUNCTION(cuStreamSynchronize);
    HONE_FUNCTION(cuEventCreate);
    HONE_FUNCTION(cuEventDestroy);
    HONE_FUNCTION(cuEventRecord);
    using ElapsedTime = CUresult (*)(float*, CUevent, CUevent);
    ElapsedTime cuEventElapsedTime =
        reinterpret_cast<ElapsedTime>(library.symbol("cuEventElapsedTime"));
    /// Null before CUDA 12.4.
    using ParameterInfo = CUresult (*)(CUfunction, std::size_t, std::size_t*, std::size_t*);
    ParameterInfo cuFuncGetParamInfo =
        reinterpret_cast<ParameterInfo>(library.optionalSymbol("cuFuncGetParamInfo"));

    /// Throws `Failure` unless the call succeeded.
    template <class Failure = DeviceFault>
    void check(CUresult result) const {
        if (result == CUDA_SUCCESS) return;
        throwIfMachineFailed(result);
        throw Failure(explain(result));
    }
    /// Throws a plain Error, which ends the run, where a stored failure would wrong a
    /// configuration.
    void throwIfMachineFailed(CUresult result) const;
    [[nodiscard]] std::string explain(CUresult result) const;
};

/// Throws Error where there is none.
const Driver& loadedDriver();

std::unique_ptr<gpu::Runtime> openRuntime(const Driver& driver, int ordinal);

}  // namespace hone::cuda
