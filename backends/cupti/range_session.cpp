#include "backends/cupti/range_session.h"

#include <fmt/core.h>

namespace hone::cupti {

RangeSession::RangeSession(const Target& target, const CounterSet& counters, std::size_t room)
    : m_api(target.api),
      m_counters(counters),
      m_room(room),
      m_profiler(
          m_api
              .call(m_api.cuptiRangeProfilerEnable,
                    HONE_CUPTI_PARAMS(CUpti_RangeProfiler_Enable_Params, .ctx = target.context))
              .pRangeProfilerObject),
      m_owner(Cupti::atEnd(m_api.cuptiRangeProfilerDisable,
                           HONE_CUPTI_PARAMS(CUpti_RangeProfiler_Disable_Params,
                                             .pRangeProfilerObject = m_profiler))) {
    std::vector<const char*> names = counters.names();
    m_data.resize(m_api
                      .call(m_api.cuptiRangeProfilerGetCounterDataSize,
                            HONE_CUPTI_PARAMS(
                                CUpti_RangeProfiler_GetCounterDataSize_Params,
                                .pRangeProfilerObject = m_profiler, .pMetricNames = names.data(),
                                .numMetrics = names.size(), .maxNumOfRanges = room,
                                .maxNumRangeTreeNodes = static_cast<std::uint32_t>(room)))
                      .counterDataSize);
}

void RangeSession::clear() {
    m_api.call(m_api.cuptiRangeProfilerCounterDataImageInitialize,
               HONE_CUPTI_PARAMS(CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
                                 .pRangeProfilerObject = m_profiler,
                                 .counterDataSize = m_data.size(), .pCounterData = m_data.data()));
    // CUPTI's own replay would save all of the device's memory, and leave the caches warm.
    m_api.call(
        m_api.cuptiRangeProfilerSetConfig,
        HONE_CUPTI_PARAMS(CUpti_RangeProfiler_SetConfig_Params, .pRangeProfilerObject = m_profiler,
                          .configSize = m_counters.configuration().size(),
                          .pConfig = m_counters.configuration().data(),
                          .counterDataImageSize = m_data.size(), .pCounterDataImage = m_data.data(),
                          .range = CUPTI_AutoRange, .replayMode = CUPTI_UserReplay,
                          .maxRangesPerPass = m_room, .numNestingLevels = 1, .minNestingLevel = 1,
                          .passIndex = 0, .targetNestingLevel = 1));
}

void RangeSession::countPass(const std::function<void()>& run) {
    m_api.call(
        m_api.cuptiRangeProfilerStart,
        HONE_CUPTI_PARAMS(CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = m_profiler));
    run();
    m_api.call(m_api.cuptiRangeProfilerStop, HONE_CUPTI_PARAMS(CUpti_RangeProfiler_Stop_Params,
                                                               .pRangeProfilerObject = m_profiler));
    m_api.call(m_api.cuptiRangeProfilerDecodeData,
               HONE_CUPTI_PARAMS(CUpti_RangeProfiler_DecodeData_Params,
                                 .pRangeProfilerObject = m_profiler));
}

std::vector<Counters> RangeSession::count(const std::function<void()>& lead,
                                          const std::function<void()>& run, std::size_t launches) {
    clear();
    for (std::size_t pass = 0; pass < m_counters.passes(); ++pass) {
        lead();
        countPass(run);
    }
    const std::size_t counted =
        m_api
            .call(m_api.cuptiRangeProfilerGetCounterDataInfo,
                  HONE_CUPTI_PARAMS(CUpti_RangeProfiler_GetCounterDataInfo_Params,
                                    .pCounterDataImage = m_data.data(),
                                    .counterDataImageSize = m_data.size()))
            .numTotalRanges;
    if (counted != launches)
        throw ProbeRefused(fmt::format("CUPTI counted {} of {} launches", counted, launches));
    std::vector<Counters> all;
    all.reserve(counted);
    for (std::size_t launch = 0; launch < counted; ++launch)
        all.push_back(m_counters.evaluate(m_data, launch));
    return all;
}

}  // namespace hone::cupti
