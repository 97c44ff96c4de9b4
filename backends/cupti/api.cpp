#include "backends/cupti/api.h"

#include <fmt/core.h>

#include "backends/cuda/toolkit.h"

namespace hone::cupti {

namespace {

std::string explain(CUptiResult result, std::string_view resultName) {
    switch (result) {
    case CUPTI_ERROR_INSUFFICIENT_PRIVILEGES:
        return "the driver lets only administrators read the GPU's counters. Run as root, or load "
               "the module nvidia with NVreg_RestrictProfilingToAdminUsers=0; a container needs "
               "the capability SYS_ADMIN";
    case CUPTI_ERROR_HARDWARE_BUSY:
        return "another program is using the GPU's counters. End the other profiler, or pause "
               "DCGM with `dcgmi profile --pause`";
    case CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED:
    case CUPTI_ERROR_OLD_PROFILER_API_INITIALIZED:
    case CUPTI_ERROR_DISABLED:
        return "Hone is running under another profiler or a debugger, and a process can have "
               "only one";
    case CUPTI_ERROR_NOT_INITIALIZED:
        return "CUPTI cannot connect to the driver, which may be too old for it. Point CUDA_HOME "
               "at a toolkit of the version that `hone devices` gives for the driver";
    case CUPTI_ERROR_MIG_DEVICE_NOT_SUPPORTED:
        return "this GPU is split by MIG, and its part doesn't have these counters to itself";
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED:
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES:
        return "this is a virtual GPU, and its host has not enabled profiling for it";
    case CUPTI_ERROR_CONFIDENTIAL_COMPUTING_NOT_SUPPORTED:
        return "the GPU is in confidential computing mode, which hides its counters";
    case CUPTI_ERROR_NOT_SUPPORTED:
    case CUPTI_ERROR_INVALID_CHIP_NAME:
    case CUPTI_ERROR_CMP_DEVICE_NOT_SUPPORTED:
    case CUPTI_ERROR_SLI_DEVICE_NOT_SUPPORTED:
    case CUPTI_ERROR_WSL_DEVICE_NOT_SUPPORTED:
        return fmt::format("this CUPTI doesn't support the GPU or its set-up ({})", resultName);
    default:
        return fmt::format("CUPTI says {}", resultName);
    }
}

}  // namespace

void Cupti::check(CUptiResult result) const {
    if (result == CUPTI_SUCCESS) return;
    const char* name = "that it failed";
    cuptiGetResultString(result, &name);
    throw ProbeRefused(explain(result, name));
}

Cupti load(const DeviceInfo& device) {
    const std::string file = fmt::format("libcupti.so.{}", cuda::majorVersionOf(device));
    const std::optional<Library> library = cuda::openToolkitLibrary(file);
    if (!library) {
        throw ProbeRefused(fmt::format(
            "{} was not found. It comes with the CUDA toolkit; point CUDA_HOME at that", file));
    }
    // CUPTI opens these by their bare names, which fails outside the loader's search path.
    for (const char* name : {"libnvperf_host.so", "libnvperf_target.so"})
        Library::open(library->path().parent_path() / name);
    try {
        return {*library};
    } catch (const Error& error) {
        throw ProbeRefused(
            fmt::format("{}. Hone needs that of CUDA 12.6.2 or later", error.what()));
    }
}

}  // namespace hone::cupti
