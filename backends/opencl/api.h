#pragma once

#include <CL/cl.h>

#include "backends/library.h"
#include "core/measure/device.h"

namespace hone::opencl {

struct Functions {
    Library library;
    HONE_FUNCTION(clGetPlatformIDs);
    HONE_FUNCTION(clGetPlatformInfo);
    HONE_FUNCTION(clGetDeviceIDs);
    HONE_FUNCTION(clGetDeviceInfo);
    HONE_FUNCTION(clCreateContext);
    HONE_FUNCTION(clReleaseContext);
    HONE_FUNCTION(clCreateCommandQueue);
    HONE_FUNCTION(clReleaseCommandQueue);
    HONE_FUNCTION(clCreateBuffer);
    HONE_FUNCTION(clCreateSubBuffer);
    HONE_FUNCTION(clReleaseMemObject);
    HONE_FUNCTION(clCreateProgramWithSource);
    HONE_FUNCTION(clCreateProgramWithBinary);
    HONE_FUNCTION(clBuildProgram);
    HONE_FUNCTION(clGetProgramBuildInfo);
    HONE_FUNCTION(clGetProgramInfo);
    HONE_FUNCTION(clReleaseProgram);
    HONE_FUNCTION(clCreateKernel);
    HONE_FUNCTION(clGetKernelInfo);
    HONE_FUNCTION(clGetKernelArgInfo);
    HONE_FUNCTION(clGetKernelWorkGroupInfo);
    HONE_FUNCTION(clSetKernelArg);
    HONE_FUNCTION(clReleaseKernel);
    HONE_FUNCTION(clEnqueueWriteBuffer);
    HONE_FUNCTION(clEnqueueReadBuffer);
    HONE_FUNCTION(clEnqueueCopyBuffer);
    HONE_FUNCTION(clEnqueueFillBuffer);
    HONE_FUNCTION(clEnqueueNDRangeKernel);
    HONE_FUNCTION(clFinish);
    HONE_FUNCTION(clGetEventInfo);
    HONE_FUNCTION(clGetEventProfilingInfo);
    HONE_FUNCTION(clReleaseEvent);
};

/// Throws Error where there is no OpenCL loader.
const Functions& api();

std::string errorName(cl_int code);

template <class Failure = DeviceFault>
void check(cl_int code) {
    if (code != CL_SUCCESS) throw Failure(errorName(code));
}

/// Releases an OpenCL object.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// Calls one of the clGet...Info functions. Gives zero or no text where that fails.
template <class Result, class Function, class... Keys>
Result info(Function function, Keys... keys) {
    Result result{};
    if constexpr (std::is_same_v<Result, std::string>) {
        std::size_t size = 0;
        function(keys..., 0, nullptr, &size);
        result.resize(size);
        function(keys..., size, result.data(), nullptr);
        result.resize(std::min(result.find('\0'), size));
    } else {
        function(keys..., sizeof result, &result, nullptr);  // NOLINT(bugprone-sizeof-expression)
    }
    return result;
}

/// Throws Error for a device that is older than OpenCL 1.2, or has no compiler.
Owned<cl_context> createContext(cl_device_id device);
Owned<cl_program> createProgram(cl_context context, const std::string& source);
std::string binaryOf(cl_program program);
cl_platform_id platformOf(cl_device_id device);
bool isPocl(cl_device_id device);

std::unique_ptr<Device> openDevice(cl_device_id device);
std::unique_ptr<Compiler> makeCompiler(cl_device_id device);

}  // namespace hone::opencl
