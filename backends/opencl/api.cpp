#include "backends/opencl/api.h"

#include <cstdlib>

namespace hone::opencl {

const Functions& api() {
    static const Functions loaded = [] {
        // Hone caches binaries itself, so PoCL needs only a place to work in: this worker's own.
        setenv("POCL_KERNEL_CACHE", "0", 1);
        setenv("POCL_CACHE_DIR", std::filesystem::temp_directory_path().c_str(), 1);
        // Our binaries hold no generic code to fall back on; see PoclSpecialiser.
        setenv("POCL_WORK_GROUP_SPECIALIZATION", "1", 1);
        const std::optional<Library> library = Library::open("libOpenCL.so.1");
        if (!library) {
            throw Error(
                "OpenCL: libOpenCL.so.1 was not found. Install a loader and a driver "
                "(Debian: ocl-icd-libopencl1, and pocl-opencl-icd for the CPU).");
        }
        return Functions{*library};
    }();
    return loaded;
}

std::string errorName(cl_int code) {
    constexpr cl_int nvidiaIllegalAccess = -9999;
    switch (code) {
#define HONE_NAME(name) \
    case name:          \
        return #name
        HONE_NAME(CL_DEVICE_NOT_AVAILABLE);
        HONE_NAME(CL_COMPILER_NOT_AVAILABLE);
        HONE_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        HONE_NAME(CL_OUT_OF_RESOURCES);
        HONE_NAME(CL_OUT_OF_HOST_MEMORY);
        HONE_NAME(CL_BUILD_PROGRAM_FAILURE);
        HONE_NAME(CL_INVALID_VALUE);
        HONE_NAME(CL_INVALID_COMMAND_QUEUE);
        HONE_NAME(CL_INVALID_BINARY);
        HONE_NAME(CL_INVALID_BUILD_OPTIONS);
        HONE_NAME(CL_INVALID_ARG_INDEX);
        HONE_NAME(CL_INVALID_ARG_VALUE);
        HONE_NAME(CL_INVALID_ARG_SIZE);
        HONE_NAME(CL_INVALID_KERNEL_ARGS);
        HONE_NAME(CL_INVALID_WORK_GROUP_SIZE);
        HONE_NAME(CL_INVALID_WORK_ITEM_SIZE);
        HONE_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
#undef HONE_NAME
    case nvidiaIllegalAccess:
        return "an illegal memory access was encountered";
    default:
        return "OpenCL error " + std::to_string(code);
    }
}

Owned<cl_context> createContext(cl_device_id device) {
    cl_int code = CL_SUCCESS;
    cl_context context = api().clCreateContext(nullptr, 1, &device, nullptr, nullptr, &code);
    check<Error>(code);
    return {context, api().clReleaseContext};
}

Owned<cl_program> createProgram(cl_context context, const std::string& source) {
    const char* text = source.c_str();
    return {api().clCreateProgramWithSource(context, 1, &text, nullptr, nullptr),
            api().clReleaseProgram};
}

std::string binaryOf(cl_program program) {
    std::string image(info<std::size_t>(api().clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES),
                      '\0');
    char* target = image.data();
    check<Error>(api().clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof target,
                                        static_cast<void*>(&target), nullptr));
    return image;
}

bool isPocl(cl_device_id device) {
    auto* platform = info<cl_platform_id>(api().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    return info<std::string>(api().clGetPlatformInfo, platform, CL_PLATFORM_NAME) ==
           "Portable Computing Language";
}

}  // namespace hone::opencl
