#include "backends/cupti/instruction_counts.h"

#include "core/profile/counters.h"

namespace hone::cupti {
namespace {

using NamesById = std::map<std::uint64_t, std::string>;

std::map<Site, Counters> takeCounts(const Target& target, const NamesById& names) {
    const Cupti& api = target.api;
    const auto size = api.call(
        api.cuptiSassMetricsGetDataProperties,
        HONE_CUPTI_PARAMS(CUpti_SassMetricsGetDataProperties_Params, .ctx = target.context));
    std::vector<CUpti_SassMetrics_Data> records(size.numOfPatchedInstructionRecords);
    std::vector<CUpti_SassMetrics_InstanceValue> values(records.size() * size.numOfInstances);
    if (values.empty()) throw ProbeRefused("CUPTI patched no instruction");
    for (std::size_t at = 0; at < records.size(); ++at) {
        records[at] = {.structSize = sizeof(CUpti_SassMetrics_Data),
                       .pInstanceValues = &values[at * size.numOfInstances]};
    }
    api.call(
        api.cuptiSassMetricsFlushData,
        HONE_CUPTI_PARAMS(CUpti_SassMetricsFlushData_Params, .ctx = target.context,
                          .numOfPatchedInstructionRecords = records.size(),
                          .numOfInstances = size.numOfInstances, .pMetricsData = records.data()));
    std::map<Site, Counters> counts;
    for (const CUpti_SassMetrics_Data& record : records) {
        if (record.functionName == nullptr) continue;
        Counters& counters = counts[{record.functionName, record.pcOffset}];
        for (const auto& value : std::span(record.pInstanceValues, size.numOfInstances)) {
            if (const auto name = names.find(value.metricId); name != names.end())
                counters[name->second] += static_cast<double>(value.value);
        }
    }
    return counts;
}

}  // namespace

std::map<Site, Counters> countInstructions(const Target& target, const std::function<void()>& run) {
    const Cupti& api = target.api;
    NamesById names;
    std::vector<CUpti_SassMetrics_Config> wanted;
    for (const char* name : counter::ofInstructions) {
        auto params = HONE_CUPTI_PARAMS(CUpti_SassMetrics_GetProperties_Params,
                                        .pChipName = target.chip.c_str(), .pMetricName = name);
        if (api.cuptiSassMetricsGetProperties(&params) != CUPTI_SUCCESS) continue;
        names[params.metric.metricId] = name;
        wanted.push_back({params.metric.metricId, CUPTI_SASS_METRICS_OUTPUT_GRANULARITY_GPU});
    }
    api.call(
        api.cuptiSassMetricsSetConfig,
        HONE_CUPTI_PARAMS(CUpti_SassMetricsSetConfig_Params, .numOfMetricConfig = wanted.size(),
                          .pConfigs = wanted.data(), .deviceIndex = target.ordinal));
    const auto configuration = Cupti::atEnd(
        api.cuptiSassMetricsUnsetConfig,
        HONE_CUPTI_PARAMS(CUpti_SassMetricsUnsetConfig_Params, .deviceIndex = target.ordinal));
    api.call(api.cuptiSassMetricsEnable,
             HONE_CUPTI_PARAMS(CUpti_SassMetricsEnable_Params, .ctx = target.context,
                               .enableLazyPatching = 1));
    const auto patches =
        Cupti::atEnd(api.cuptiSassMetricsDisable,
                     HONE_CUPTI_PARAMS(CUpti_SassMetricsDisable_Params, .ctx = target.context));
    run();
    return takeCounts(target, names);
}

}  // namespace hone::cupti
