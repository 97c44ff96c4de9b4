#include "backends/opencl/api.h"

#include <fmt/core.h>

#include <cstdlib>

namespace hone::opencl {
namespace {

void requireUsable(cl_device_id device) {
    const auto refuse = [&](std::string_view why) {
        throw Error(fmt::format("OpenCL: {} {}.",
                                info<std::string>(api().clGetDeviceInfo, device, CL_DEVICE_NAME),
                                why));
    };
    // The loader would pass a call of 1.2 on to an older driver that has no such function.
    const auto version = info<std::string>(api().clGetDeviceInfo, device, CL_DEVICE_VERSION);
    if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
        refuse(fmt::format("has {}, and Hone needs 1.2 or later", trimmed(version)));
    if (info<cl_bool>(api().clGetDeviceInfo, device, CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE)
        refuse("has a driver without a compiler");
}

}  // namespace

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
        HONE_NAME(CL_PROFILING_INFO_NOT_AVAILABLE);
        HONE_NAME(CL_BUILD_PROGRAM_FAILURE);
        HONE_NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET);
        HONE_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        HONE_NAME(CL_INVALID_VALUE);
        HONE_NAME(CL_INVALID_COMMAND_QUEUE);
        HONE_NAME(CL_INVALID_MEM_OBJECT);
        HONE_NAME(CL_INVALID_SAMPLER);
        HONE_NAME(CL_INVALID_BINARY);
        HONE_NAME(CL_INVALID_BUILD_OPTIONS);
        HONE_NAME(CL_INVALID_PROGRAM_EXECUTABLE);
        HONE_NAME(CL_INVALID_KERNEL_DEFINITION);
        HONE_NAME(CL_INVALID_ARG_INDEX);
        HONE_NAME(CL_INVALID_ARG_VALUE);
        HONE_NAME(CL_INVALID_ARG_SIZE);
        HONE_NAME(CL_INVALID_KERNEL_ARGS);
        HONE_NAME(CL_INVALID_WORK_GROUP_SIZE);
        HONE_NAME(CL_INVALID_WORK_ITEM_SIZE);
        HONE_NAME(CL_INVALID_OPERATION);
        HONE_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
#undef HONE_NAME
    case nvidiaIllegalAccess:
        return "an illegal memory access was encountered";
    default:
        return "OpenCL error " + std::to_string(code);
    }
}

Owned<cl_context> createContext(cl_device_id device) {
    requireUsable(device);
    // Without it, the choice of a platform is the loader's.
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platformOf(device)), 0};
    cl_int code = CL_SUCCESS;
    cl_context context =
        api().clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &code);
    check<Error>(code);
    return {context, api().clReleaseContext};
}

Owned<cl_program> createProgram(cl_context context, const std::string& source) {
    const char* text = source.c_str();
    cl_int code = CL_SUCCESS;
    cl_program program = api().clCreateProgramWithSource(context, 1, &text, nullptr, &code);
    check<Error>(code);
    return {program, api().clReleaseProgram};
}

std::string binaryOf(cl_program program) {
    std::string image(info<std::size_t>(api().clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES),
                      '\0');
    char* target = image.data();
    check<Error>(api().clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof target,
                                        static_cast<void*>(&target), nullptr));
    return image;
}

cl_platform_id platformOf(cl_device_id device) {
    return info<cl_platform_id>(api().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

bool isPocl(cl_device_id device) {
    return info<std::string>(api().clGetPlatformInfo, platformOf(device), CL_PLATFORM_NAME) ==
           "Portable Computing Language";
}

}  // namespace hone::opencl
