// A layer for the OpenCL loader that makes PoCL answer as other drivers may. Its timer is coarser
// than any kernel, and a __constant buffer holds 256 bytes. With -DOLD it has only OpenCL 1.1, and
// with -DSTARVED its compiler has no memory.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <string.h>

static const cl_ulong constantBytes = 256;
static const cl_ulong tickNanoseconds = 2000;
static const cl_uint constantParameter = 1;

static const cl_icd_dispatch* driver;
static cl_icd_dispatch own;

static cl_int answer(const void* value, size_t bytes, void* to, size_t* size) {
    if (to) memcpy(to, value, bytes);
    if (size) *size = bytes;
    return CL_SUCCESS;
}

static cl_int deviceInfo(cl_device_id device, cl_device_info key, size_t room, void* to,
                         size_t* size) {
#ifdef OLD
    if (key == CL_DEVICE_VERSION) return answer("OpenCL 1.1 old", 15, to, size);
#endif
    if (key == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) return answer(&constantBytes, 8, to, size);
    if (key == CL_DEVICE_PROFILING_TIMER_RESOLUTION) return answer(&tickNanoseconds, 8, to, size);
    return driver->clGetDeviceInfo(device, key, room, to, size);
}

static cl_int profilingInfo(cl_event event, cl_profiling_info key, size_t room, void* to,
                            size_t* size) {
    return answer(&tickNanoseconds, 8, to, size);
}

static cl_int setArgument(cl_kernel kernel, cl_uint position, size_t bytes, const void* value) {
    char name[256] = "";
    driver->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    size_t held = 0;
    if (strcmp(name, "k") == 0 && position == constantParameter)
        driver->clGetMemObjectInfo(*(const cl_mem*)value, CL_MEM_SIZE, sizeof held, &held, NULL);
    if (held > constantBytes) return CL_OUT_OF_RESOURCES;
    return driver->clSetKernelArg(kernel, position, bytes, value);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id* devices,
                    const char* options, void (*notify)(cl_program, void*), void* data) {
#ifdef STARVED
    if (strstr(options, "-DUSERS")) return CL_OUT_OF_HOST_MEMORY;
#endif
    return driver->clBuildProgram(program, count, devices, options, notify, data);
}

cl_int clGetLayerInfo(cl_layer_info key, size_t room, void* to, size_t* size) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (key != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    return answer(&version, sizeof version, to, size);
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* ownEntries,
                   const cl_icd_dispatch** dispatch) {
    driver = target;
    own.clGetDeviceInfo = deviceInfo;
    own.clGetEventProfilingInfo = profilingInfo;
    own.clSetKernelArg = setArgument;
    own.clBuildProgram = build;
    *ownEntries = sizeof own / sizeof(void*);
    *dispatch = &own;
    return CL_SUCCESS;
}
