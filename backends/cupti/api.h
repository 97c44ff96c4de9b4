#pragma once

#include <cupti_pcsampling.h>
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_sass_metrics.h>
#include <cupti_target.h>

#include "backends/library.h"
#include "core/measure/device.h"

/// The parameters of a CUPTI call. They begin with their own size, which tells their version.
#define HONE_CUPTI_PARAMS(type, ...)                                \
    type {                                                          \
        .structSize = type##_STRUCT_SIZE __VA_OPT__(, ) __VA_ARGS__ \
    }

// A CUPTI refuses a size above its own. These have grown since 13.0, so they keep the size of 12.6,
// whichever headers Hone is built with.
#undef CUpti_Profiler_GetCounterAvailability_Params_STRUCT_SIZE
#undef CUpti_Profiler_Host_Initialize_Params_STRUCT_SIZE
#undef CUpti_RangeProfiler_Enable_Params_STRUCT_SIZE
// NOLINTBEGIN(readability-identifier-naming)
#define CUpti_Profiler_GetCounterAvailability_Params_STRUCT_SIZE             \
    CUPTI_PROFILER_STRUCT_SIZE(CUpti_Profiler_GetCounterAvailability_Params, \
                               pCounterAvailabilityImage)
#define CUpti_Profiler_Host_Initialize_Params_STRUCT_SIZE \
    CUPTI_PROFILER_STRUCT_SIZE(CUpti_Profiler_Host_Initialize_Params, pHostObject)
#define CUpti_RangeProfiler_Enable_Params_STRUCT_SIZE \
    CUPTI_PROFILER_STRUCT_SIZE(CUpti_RangeProfiler_Enable_Params, pRangeProfilerObject)
// NOLINTEND(readability-identifier-naming)

namespace hone::cupti {

struct Cupti {
    Library library;
    HONE_FUNCTION(cuptiGetResultString);
    HONE_FUNCTION(cuptiProfilerInitialize);
    HONE_FUNCTION(cuptiDeviceGetChipName);
    HONE_FUNCTION(cuptiProfilerGetCounterAvailability);

    HONE_FUNCTION(cuptiProfilerHostInitialize);
    HONE_FUNCTION(cuptiProfilerHostDeinitialize);
    HONE_FUNCTION(cuptiProfilerHostGetBaseMetrics);
    HONE_FUNCTION(cuptiProfilerHostGetSubMetrics);
    HONE_FUNCTION(cuptiProfilerHostConfigAddMetrics);
    HONE_FUNCTION(cuptiProfilerHostGetConfigImageSize);
    HONE_FUNCTION(cuptiProfilerHostGetConfigImage);
    HONE_FUNCTION(cuptiProfilerHostGetNumOfPasses);
    HONE_FUNCTION(cuptiProfilerHostEvaluateToGpuValues);

    HONE_FUNCTION(cuptiRangeProfilerEnable);
    HONE_FUNCTION(cuptiRangeProfilerDisable);
    HONE_FUNCTION(cuptiRangeProfilerGetCounterDataSize);
    HONE_FUNCTION(cuptiRangeProfilerCounterDataImageInitialize);
    HONE_FUNCTION(cuptiRangeProfilerSetConfig);
    HONE_FUNCTION(cuptiRangeProfilerStart);
    HONE_FUNCTION(cuptiRangeProfilerStop);
    HONE_FUNCTION(cuptiRangeProfilerDecodeData);
    HONE_FUNCTION(cuptiRangeProfilerGetCounterDataInfo);

    HONE_FUNCTION(cuptiPCSamplingEnable);
    HONE_FUNCTION(cuptiPCSamplingDisable);
    HONE_FUNCTION(cuptiPCSamplingGetNumStallReasons);
    HONE_FUNCTION(cuptiPCSamplingGetStallReasons);
    HONE_FUNCTION(cuptiPCSamplingSetConfigurationAttribute);
    HONE_FUNCTION(cuptiPCSamplingStart);
    HONE_FUNCTION(cuptiPCSamplingStop);
    HONE_FUNCTION(cuptiPCSamplingGetData);
    HONE_FUNCTION(cuptiGetSassToSourceCorrelation);

    HONE_FUNCTION(cuptiSassMetricsGetProperties);
    HONE_FUNCTION(cuptiSassMetricsSetConfig);
    HONE_FUNCTION(cuptiSassMetricsUnsetConfig);
    HONE_FUNCTION(cuptiSassMetricsEnable);
    HONE_FUNCTION(cuptiSassMetricsDisable);
    HONE_FUNCTION(cuptiSassMetricsGetDataProperties);
    HONE_FUNCTION(cuptiSassMetricsFlushData);

    /// Gives the parameters as the call has left them. Throws ProbeRefused if it failed.
    template <class Params>
    Params call(CUptiResult (*function)(Params*), Params params) const {
        check(function(&params));
        return params;
    }

    /// Makes this call, which ends something, when the result is dropped.
    template <class Params>
    [[nodiscard]] static std::shared_ptr<void> atEnd(CUptiResult (*function)(Params*),
                                                     Params params) {
        return {nullptr, [=](void*) mutable { function(&params); }};
    }

    /// Throws ProbeRefused with the cause of a failure and, where there is one, the remedy.
    void check(CUptiResult result) const;
};

/// The CUPTI that goes with a device's compiler. Throws ProbeRefused if it is missing or too old.
Cupti load(const DeviceInfo& device);

/// A device, and the context in which its worker runs kernels.
struct Target {
    const Cupti& api;
    CUcontext context = nullptr;
    std::uint32_t ordinal = 0;
    /// Such as "GH100".
    std::string chip;
};

}  // namespace hone::cupti
