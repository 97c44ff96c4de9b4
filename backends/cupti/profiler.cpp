#include "backends/cupti/profiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "backends/compile/mangling.h"
#include "backends/cuda/driver.h"
#include "backends/cupti/cache_cleaner.h"
#include "backends/cupti/instruction_counts.h"
#include "backends/cupti/pc_sampling.h"
#include "backends/cupti/range_session.h"
#include "backends/gpu/device.h"
#include "core/profile/counters.h"

namespace hone::cupti {
namespace {

void addSamples(const PcSamples& samples, Disassembly& disassembly) {
    Listing& listing = disassembly.listing;
    std::set<std::string> reasons;
    for (const auto& [site, counts] : samples.sites) {
        for (const auto& [reason, count] : counts) {
            if (count > 0 && disassembly.find(site)) reasons.insert(reason);
        }
    }
    listing.parts.assign(reasons.begin(), reasons.end());
    for (Instruction& instruction : listing.instructions) instruction.costs.resize(reasons.size());
    for (const auto& [site, counts] : samples.sites) {
        const std::optional<std::size_t> position = disassembly.find(site);
        for (std::size_t part = 0; position && part < listing.parts.size(); ++part) {
            if (const auto count = counts.find(listing.parts[part]); count != counts.end())
                listing.instructions[*position].costs[part] += count->second;
        }
    }
}

/// Sets the executions too.
std::vector<Counters> addCounts(const std::map<Site, Counters>& counts, Disassembly& disassembly) {
    if (counts.empty()) return {};
    std::vector<Instruction>& instructions = disassembly.listing.instructions;
    std::vector<Counters> placed(instructions.size());
    for (const auto& [site, counters] : counts) {
        if (const auto position = disassembly.find(site)) placed[*position] = counters;
    }
    for (std::size_t at = 0; at < placed.size(); ++at)
        instructions[at].executions = placed[at][counter::executions];
    return placed;
}

class CuptiProfiler final : public Profiler {
public:
    CuptiProfiler(Device& device, const DeviceInfo& info)
        : m_device(device),
          m_info(info),
          m_api(load(info)),
          m_target{.api = m_api, .ordinal = static_cast<std::uint32_t>(gpu::ordinalOf(info))} {
        const cuda::Driver& driver = cuda::loadedDriver();
        driver.check(driver.cuCtxGetCurrent(&m_target.context));
        m_api.call(m_api.cuptiProfilerInitialize,
                   HONE_CUPTI_PARAMS(CUpti_Profiler_Initialize_Params));
        m_target.chip = m_api
                            .call(m_api.cuptiDeviceGetChipName,
                                  HONE_CUPTI_PARAMS(CUpti_Device_GetChipName_Params,
                                                    .deviceIndex = m_target.ordinal))
                            .pChipName;
        auto query = m_api.call(m_api.cuptiProfilerGetCounterAvailability,
                                HONE_CUPTI_PARAMS(CUpti_Profiler_GetCounterAvailability_Params,
                                                  .ctx = m_target.context));
        m_availability.resize(query.counterAvailabilityImageSize);
        query.pCounterAvailabilityImage = m_availability.data();
        m_api.call(m_api.cuptiProfilerGetCounterAvailability, query);
    }

    std::vector<Counters> count(const Rerun& rerun, std::span<const std::string> names,
                                bool optional) override {
        const std::vector<Call> calls = rerun.bind();
        if (calls.empty()) return {};
        std::vector<std::string> wanted(names.begin(), names.end());
        // The rates of a sequence are weighted by it.
        if (calls.size() > 1 && std::ranges::count(wanted, counter::cycles) == 0)
            wanted.emplace_back(counter::cycles);
        const CounterSet& counters = m_sets
                                         .try_emplace({wanted, optional}, m_api, m_target.chip,
                                                      m_availability, wanted, optional)
                                         .first->second;
        if (counters.passes() == 0) throw ProbeRefused("this GPU has none of them");
        if (rerun.isCold && !m_cleaner) m_cleaner.emplace(m_device, m_info);
        // CUPTI sets memory aside for each launch of a session. One more is the cleaner's.
        const std::size_t most = std::min<std::size_t>(256, calls.size());
        // A session takes 250 ms to open, so it is kept, unless an error leaves it in doubt.
        std::unique_ptr<RangeSession> session = std::move(m_session);
        if (session && !session->suits(counters, most + 1)) session.reset();
        if (!session) session = std::make_unique<RangeSession>(m_target, counters, most + 1);
        std::vector<Counters> all;
        while (all.size() < calls.size()) {
            const std::span<const Call> before = std::span(calls).first(all.size());
            const auto part =
                std::span(calls).subspan(all.size(), std::min(most, calls.size() - all.size()));
            std::ranges::move(countPart(*session, rerun, before, part), std::back_inserter(all));
        }
        m_session = std::move(session);
        return all;
    }

    SampledInstructions sample(const Rerun& rerun, std::vector<std::string>& notes) override {
        m_session.reset();
        std::vector<Call> calls;
        const PcSamples samples = sampleStalls(rerun, calls);
        if (calls.empty()) return {};
        if (samples.dropped >= 0.01) {
            notes.push_back(
                fmt::format("The GPU dropped {:.0f}% of the samples.", 100 * samples.dropped));
        }
        std::map<Site, Counters> counts;
        try {
            counts = countEachInstruction(rerun, calls);
        } catch (const ProbeRefused& refusal) {
            notes.push_back(fmt::format(
                "Executions, uncoalesced access and bank conflicts cannot be counted: {}.",
                refusal.what()));
        }

        const Binary& binary = *calls.front().binary;
        std::set<std::string> functions;
        for (const Call& call : calls) functions.insert(binary.functions[call.function].name);
        for (const auto& [site, stalls] : samples.sites) functions.insert(site.first);
        Disassembly disassembly = disassemble(m_api, *binary.image, functions, findDisassembler());
        addSamples(samples, disassembly);
        SampledInstructions sampled{.counters = addCounts(counts, disassembly)};
        sampled.listing = std::move(disassembly.listing);
        for (std::string& function : sampled.listing.functions) function = demangled(function);
        if (sampled.listing.parts.empty()) notes.emplace_back("No sample fell within the kernel.");
        if (std::ranges::all_of(sampled.listing.instructions, &std::string::empty,
                                &Instruction::text)) {
            notes.emplace_back(
                "The assembly is missing. It takes an nvdisasm as new as the compiler, in PATH or "
                "in CUDA_HOME.");
        }
        return sampled;
    }

private:
    void run(std::span<const Call> calls) {
        for (const Call& call : calls) m_device.launch(call);
        m_device.finish();
    }

    std::vector<Counters> countPart(RangeSession& session, const Rerun& rerun,
                                    std::span<const Call> before, std::span<const Call> part) {
        // Starting a pass dirties megabytes of the cache, so the cleaner comes after that if it
        // can.
        const bool cleansInPass = rerun.isCold && before.empty();
        const auto lead = [&] {
            rerun.prepare();
            if (rerun.isCold && !cleansInPass) m_cleaner.value().enqueue();
            run(before);
        };
        const auto counted = [&] {
            if (cleansInPass) m_cleaner.value().enqueue();
            run(part);
        };
        std::vector<Counters> launches =
            session.count(lead, counted, part.size() + (cleansInPass ? 1 : 0));
        if (cleansInPass) launches.erase(launches.begin());
        return launches;
    }

    /// Binds `calls`.
    PcSamples sampleStalls(const Rerun& rerun, std::vector<Call>& calls) {
        constexpr double wantedMilliseconds = 20;
        // About what it takes to prepare a run.
        constexpr double gapMilliseconds = 0.05;
        const auto runs = static_cast<int>(
            std::ceil(wantedMilliseconds / (rerun.milliseconds + gapMilliseconds)));
        // The gaps are sampled too, which bounds how densely a short kernel can be.
        const double milliseconds = runs * std::max(rerun.milliseconds, gapMilliseconds / 8);
        return samplePcs(m_target, milliseconds * m_info.clockMhz * 1e3, [&] {
            calls = rerun.bind();
            for (int done = 0; done < runs; ++done) {
                rerun.prepare();
                for (const Call& call : calls) m_device.launch(call);
            }
            m_device.finish();
        });
    }

    std::map<Site, Counters> countEachInstruction(const Rerun& rerun, std::span<const Call> calls) {
        constexpr double mostMilliseconds = 100;
        if (rerun.milliseconds > mostMilliseconds) {
            throw ProbeRefused(fmt::format("that is too slow for a kernel of more than {}",
                                           formatMilliseconds(mostMilliseconds)));
        }
        rerun.prepare();
        m_device.finish();
        return countInstructions(m_target, [&] { run(calls); });
    }

    Device& m_device;
    DeviceInfo m_info;
    Cupti m_api;
    Target m_target;
    std::vector<std::uint8_t> m_availability;
    std::map<std::pair<std::vector<std::string>, bool>, CounterSet> m_sets;
    std::optional<CacheCleaner> m_cleaner;
    std::unique_ptr<RangeSession> m_session;
};

}  // namespace

std::unique_ptr<Profiler> makeProfiler(Device& device, const DeviceInfo& info) {
    return std::make_unique<CuptiProfiler>(device, info);
}

}  // namespace hone::cupti
