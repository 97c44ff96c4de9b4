#pragma once

#include <cuda.h>

#include "backends/library.h"
#include "core/measure/device.h"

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
    HONE_FUNCTION(cuMemAlloc);
    HONE_FUNCTION(cuMemFree);
    HONE_FUNCTION(cuMemHostAlloc);
    HONE_FUNCTION(cuMemHostGetDevicePointer);
    HONE_FUNCTION(cuMemcpyHtoDAsync);
    HONE_FUNCTION(cuMemcpyDtoHAsync);
    HONE_FUNCTION(cuMemcpyDtoDAsync);
    HONE_FUNCTION(cuMemsetD32Async);
    HONE_FUNCTION(cuModuleLoadData);
    HONE_FUNCTION(cuModuleUnload);
    HONE_FUNCTION(cuModuleGetFunction);
    HONE_FUNCTION(cuModuleGetGlobal);
    HONE_FUNCTION(cuFuncGetAttribute);
    HONE_FUNCTION(cuFuncSetAttribute);
    HONE_FUNCTION(cuLaunchKernel);
    HONE_FUNCTION(cuStreamCreate);
    HONE_FUNCTION(cuStreamSynchronize);
    HONE_FUNCTION(cuEventCreate);
    HONE_FUNCTION(cuEventRecord);
    using ElapsedTime = CUresult (*)(float*, CUevent, CUevent);
    ElapsedTime cuEventElapsedTime =
        reinterpret_cast<ElapsedTime>(library.symbol("cuEventElapsedTime"));

    /// Throws `Failure` unless the call succeeded.
    template <class Failure = DeviceFault>
    void check(CUresult result) const {
        if (result == CUDA_SUCCESS) return;
        const char* text = nullptr;
        cuGetErrorString(result, &text);
        throw Failure(text != nullptr ? text : "CUDA error " + std::to_string(result));
    }
};

std::unique_ptr<Device> openDevice(const Driver& driver, int ordinal);

}  // namespace hone::cuda
