#include "backends/cupti/counter_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hone::cupti {
namespace {

std::string hintFor(const std::string& name, const std::vector<std::string>& known) {
    const auto longer = std::ranges::find_if(
        known, [&](const std::string& other) { return other.starts_with(name + "."); });
    if (longer == known.end()) return suggestion(name, known);
    const bool hasSum = std::ranges::count(known, name + ".sum") > 0;
    return fmt::format("; it needs a suffix, as in '{}'", hasSum ? name + ".sum" : *longer);
}

}  // namespace

CounterSet::CounterSet(const Cupti& api, const std::string& chip,
                       std::span<const std::uint8_t> availability,
                       std::span<const std::string> names, bool optional)
    : m_api(api) {
    m_host = api.call(api.cuptiProfilerHostInitialize,
                      HONE_CUPTI_PARAMS(CUpti_Profiler_Host_Initialize_Params,
                                        .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER,
                                        .pChipName = chip.c_str(),
                                        .pCounterAvailabilityImage = availability.data()))
                 .pHostObject;
    m_hostOwner = Cupti::atEnd(
        api.cuptiProfilerHostDeinitialize,
        HONE_CUPTI_PARAMS(CUpti_Profiler_Host_Deinitialize_Params, .pHostObject = m_host));
    for (const std::string& name : names) {
        const std::vector<std::string> known = namesLike(name);
        if (std::ranges::count(known, name) > 0) {
            m_names.push_back(name);
        } else if (!optional) {
            throw InputError(fmt::format("this GPU ({}) has no counter '{}'{}", chip, name,
                                         hintFor(name, known)));
        }
    }
    if (!m_names.empty()) layOut();
}

std::vector<std::string> CounterSet::namesLike(const std::string& name) const {
    const std::string base = name.substr(0, name.find('.'));
    std::vector<std::string> bases;
    for (const CUpti_MetricType type :
         {CUPTI_METRIC_TYPE_COUNTER, CUPTI_METRIC_TYPE_RATIO, CUPTI_METRIC_TYPE_THROUGHPUT}) {
        const auto all = m_api.call(m_api.cuptiProfilerHostGetBaseMetrics,
                                    HONE_CUPTI_PARAMS(CUpti_Profiler_Host_GetBaseMetrics_Params,
                                                      .pHostObject = m_host, .metricType = type));
        const std::span known(all.ppMetricNames, all.numMetrics);
        if (std::find(known.begin(), known.end(), base) == known.end()) {
            bases.insert(bases.end(), known.begin(), known.end());
            continue;
        }
        const auto ends = m_api.call(
            m_api.cuptiProfilerHostGetSubMetrics,
            HONE_CUPTI_PARAMS(CUpti_Profiler_Host_GetSubMetrics_Params, .pHostObject = m_host,
                              .metricType = type, .pMetricName = base.c_str()));
        std::vector<std::string> whole;
        for (const char* end : std::span(ends.ppSubMetrics, ends.numOfSubmetrics))
            whole.push_back(base + end);
        return whole;
    }
    for (std::string& other : bases) other += name.substr(base.size());
    return bases;
}

void CounterSet::layOut() {
    std::vector<const char*> list = names();
    m_api.call(m_api.cuptiProfilerHostConfigAddMetrics,
               HONE_CUPTI_PARAMS(CUpti_Profiler_Host_ConfigAddMetrics_Params, .pHostObject = m_host,
                                 .ppMetricNames = list.data(), .numMetrics = list.size()));
    m_configuration.resize(
        m_api
            .call(m_api.cuptiProfilerHostGetConfigImageSize,
                  HONE_CUPTI_PARAMS(CUpti_Profiler_Host_GetConfigImageSize_Params,
                                    .pHostObject = m_host))
            .configImageSize);
    m_api.call(m_api.cuptiProfilerHostGetConfigImage,
               HONE_CUPTI_PARAMS(CUpti_Profiler_Host_GetConfigImage_Params, .pHostObject = m_host,
                                 .configImageSize = m_configuration.size(),
                                 .pConfigImage = m_configuration.data()));
    m_passes = m_api
                   .call(m_api.cuptiProfilerHostGetNumOfPasses,
                         HONE_CUPTI_PARAMS(CUpti_Profiler_Host_GetNumOfPasses_Params,
                                           .configImageSize = m_configuration.size(),
                                           .pConfigImage = m_configuration.data()))
                   .numOfPasses;
}

std::vector<const char*> CounterSet::names() const {
    std::vector<const char*> list(m_names.size());
    std::ranges::transform(m_names, list.begin(), &std::string::c_str);
    return list;
}

Counters CounterSet::evaluate(std::span<const std::uint8_t> data, std::size_t launch) const {
    std::vector<const char*> list = names();
    std::vector<double> values(list.size());
    m_api.call(
        m_api.cuptiProfilerHostEvaluateToGpuValues,
        HONE_CUPTI_PARAMS(CUpti_Profiler_Host_EvaluateToGpuValues_Params, .pHostObject = m_host,
                          .pCounterDataImage = data.data(), .counterDataImageSize = data.size(),
                          .rangeIndex = launch, .ppMetricNames = list.data(),
                          .numMetrics = list.size(), .pMetricValues = values.data()));
    Counters counters;
    for (std::size_t at = 0; at < list.size(); ++at) {
        if (std::isfinite(values[at])) counters[m_names[at]] = values[at];
    }
    return counters;
}

}  // namespace hone::cupti
