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

/// As the chips GB20x spell it. They have "dram__bytes_op_read" for "dram__bytes_read".
std::string respelled(std::string name) {
    constexpr std::string_view stem = "dram__bytes_";
    return name.starts_with(stem) ? name.insert(stem.size(), "op_") : name;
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
        if (has(name)) {
            m_counters.push_back({name, name});
        } else if (has(respelled(name))) {
            m_counters.push_back({name, respelled(name)});
        } else if (!optional) {
            throw InputError(fmt::format("this GPU ({}) has no counter '{}'{}", chip, name,
                                         hintFor(name, namesLike(name))));
        }
    }
    if (!m_counters.empty()) layOut();
}

bool CounterSet::has(const std::string& name) const {
    return std::ranges::count(namesLike(name), name) > 0;
}

std::vector<std::string> CounterSet::namesLike(const std::string& name) const {
    const std::string base = name.substr(0, name.find('.'));
    std::vector<std::string> bases;
    // CUPTI 12 lists the suffixes only for a name that has one already.
    for (const auto& [type, anySuffix] :
         {std::pair{CUPTI_METRIC_TYPE_COUNTER, ".sum"},
          std::pair{CUPTI_METRIC_TYPE_RATIO, ".ratio"},
          std::pair{CUPTI_METRIC_TYPE_THROUGHPUT, ".avg.pct_of_peak_sustained_elapsed"}}) {
        const auto all = m_api.call(m_api.cuptiProfilerHostGetBaseMetrics,
                                    HONE_CUPTI_PARAMS(CUpti_Profiler_Host_GetBaseMetrics_Params,
                                                      .pHostObject = m_host, .metricType = type));
        const std::span known(all.ppMetricNames, all.numMetrics);
        if (std::find(known.begin(), known.end(), base) == known.end()) {
            bases.insert(bases.end(), known.begin(), known.end());
            continue;
        }
        const std::string example = base + anySuffix;
        const auto ends = m_api.call(
            m_api.cuptiProfilerHostGetSubMetrics,
            HONE_CUPTI_PARAMS(CUpti_Profiler_Host_GetSubMetrics_Params, .pHostObject = m_host,
                              .metricType = type, .pMetricName = example.c_str()));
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
    std::vector<const char*> list;
    list.reserve(m_counters.size());
    for (const Counter& counter : m_counters) list.push_back(counter.onChip.c_str());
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
        if (std::isfinite(values[at])) counters[m_counters[at].asked] = values[at];
    }
    return counters;
}

}  // namespace hone::cupti
