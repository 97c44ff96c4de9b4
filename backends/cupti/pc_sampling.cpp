#include "backends/cupti/pc_sampling.h"

#include <algorithm>
#include <cmath>

namespace hone::cupti {
namespace {

/// By CUPTI's index. Each reason has a twin that counts a part of the same samples, which is left
/// out.
std::map<std::uint32_t, std::string> stallReasonsOf(const Target& target) {
    const Cupti& api = target.api;
    std::size_t count = 0;
    api.call(api.cuptiPCSamplingGetNumStallReasons,
             {.size = CUpti_PCSamplingGetNumStallReasonsParamsSize,
              .ctx = target.context,
              .numStallReasons = &count});
    std::vector<std::uint32_t> indices(count);
    std::vector<std::array<char, CUPTI_STALL_REASON_STRING_SIZE>> texts(count);
    std::vector<char*> names(count);
    std::ranges::transform(texts, names.begin(), [](auto& text) { return text.data(); });
    api.call(api.cuptiPCSamplingGetStallReasons, {.size = CUpti_PCSamplingGetStallReasonsParamsSize,
                                                  .ctx = target.context,
                                                  .numStallReasons = count,
                                                  .stallReasonIndex = indices.data(),
                                                  .stallReasons = names.data()});
    constexpr std::string_view prefix = "smsp__pcsamp_warps_issue_stalled_";
    std::map<std::uint32_t, std::string> reasons;
    for (std::size_t at = 0; at < count; ++at) {
        const std::string_view name = names[at];
        if (!name.starts_with(prefix) || name.ends_with("_not_issued")) continue;
        std::ranges::replace(reasons[indices[at]] = name.substr(prefix.size()), '_', ' ');
    }
    return reasons;
}

/// Room for CUPTI's records. It points into itself.
class PcBuffer {
public:
    PcBuffer() : m_records(capacity), m_stalls(capacity * mostReasons) {
        for (std::size_t at = 0; at < capacity; ++at) {
            m_records[at] = {.size = sizeof(CUpti_PCSamplingPCData),
                             .stallReason = &m_stalls[at * mostReasons]};
        }
        m_data = {.size = sizeof m_data, .collectNumPcs = capacity, .pPcData = m_records.data()};
    }
    PcBuffer(const PcBuffer&) = delete;
    PcBuffer& operator=(const PcBuffer&) = delete;

    CUpti_PCSamplingData& data() { return m_data; }

    void addTo(PcSamples& samples, const std::map<std::uint32_t, std::string>& reasons) const {
        for (const CUpti_PCSamplingPCData& record :
             std::span(m_records).first(m_data.totalNumPcs)) {
            if (record.functionName == nullptr) continue;
            auto& counts = samples.sites[{record.functionName, std::uint64_t{record.pcOffset}}];
            for (const auto& stall : std::span(record.stallReason, record.stallReasonCount)) {
                const auto reason = reasons.find(stall.pcSamplingStallReasonIndex);
                if (reason != reasons.end()) counts[reason->second] += stall.samples;
            }
        }
    }

private:
    static constexpr std::size_t capacity = 4096;
    static constexpr std::size_t mostReasons = 128;

    std::vector<CUpti_PCSamplingPCData> m_records;
    std::vector<CUpti_PCSamplingStallReason> m_stalls;
    CUpti_PCSamplingData m_data{};
};

void configure(const Target& target, double cycles, PcBuffer& buffer,
               const std::map<std::uint32_t, std::string>& reasons) {
    // On each multiprocessor. More would only take longer to decode.
    constexpr double wantedSamples = 4096;
    const auto exponent = static_cast<std::uint32_t>(
        std::clamp(std::ceil(std::log2(cycles / wantedSamples)), 8.0, 31.0));
    std::vector<std::uint32_t> indices;
    indices.reserve(reasons.size());
    for (const auto& [index, name] : reasons) indices.push_back(index);
    auto settings = std::to_array<CUpti_PCSamplingConfigurationInfo>({
        {CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_PERIOD,
         CUPTI_SUCCESS,
         {.samplingPeriodData = {exponent}}},
        {CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_STALL_REASON,
         CUPTI_SUCCESS,
         {.stallReasonData = {indices.size(), indices.data()}}},
        {CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_ENABLE_START_STOP_CONTROL,
         CUPTI_SUCCESS,
         {.enableStartStopControlData = {1}}},
        {CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_DATA_BUFFER,
         CUPTI_SUCCESS,
         {.samplingDataBufferData = {&buffer.data()}}},
    });
    target.api.call(target.api.cuptiPCSamplingSetConfigurationAttribute,
                    {.size = CUpti_PCSamplingConfigurationInfoParamsSize,
                     .ctx = target.context,
                     .numAttributes = settings.size(),
                     .pPCSamplingConfigurationInfo = settings.data()});
    for (const auto& setting : settings) target.api.check(setting.attributeStatus);
}

}  // namespace

PcSamples samplePcs(const Target& target, double cycles, const std::function<void()>& run) {
    const Cupti& api = target.api;
    // CUPTI fills the first as it likes, and hands its records over in the second.
    PcBuffer gathering;
    PcBuffer taken;
    api.call(api.cuptiPCSamplingEnable,
             {.size = CUpti_PCSamplingEnableParamsSize, .ctx = target.context});
    auto session = Cupti::atEnd(api.cuptiPCSamplingDisable,
                                {.size = CUpti_PCSamplingDisableParamsSize, .ctx = target.context});
    const std::map<std::uint32_t, std::string> reasons = stallReasonsOf(target);
    configure(target, cycles, gathering, reasons);
    api.call(api.cuptiPCSamplingStart,
             {.size = CUpti_PCSamplingStartParamsSize, .ctx = target.context});
    run();
    api.call(api.cuptiPCSamplingStop,
             {.size = CUpti_PCSamplingStopParamsSize, .ctx = target.context});

    PcSamples samples;
    std::uint64_t total = 0;
    std::uint64_t dropped = 0;
    do {
        taken.data().totalNumPcs = taken.data().totalSamples = taken.data().droppedSamples = 0;
        api.call(api.cuptiPCSamplingGetData, {.size = CUpti_PCSamplingGetDataParamsSize,
                                              .ctx = target.context,
                                              .pcSamplingData = &taken.data()});
        taken.addTo(samples, reasons);
        total += taken.data().totalSamples;
        dropped += taken.data().droppedSamples;
    } while (taken.data().totalNumPcs > 0);
    session.reset();
    gathering.addTo(samples, reasons);
    if (total > 0) samples.dropped = static_cast<double>(dropped) / static_cast<double>(total);
    return samples;
}

}  // namespace hone::cupti
