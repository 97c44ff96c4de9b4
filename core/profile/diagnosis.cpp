#include "core/profile/diagnosis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/measure/metric.h"
#include "core/profile/breakdown.h"
#include "core/profile/counters.h"
#include "core/profile/stalls.h"

namespace hone {
namespace {

/// From this percentage of its peak on, a unit is taken to limit the kernel.
constexpr double saturatedPercent = 60;
constexpr double sectorBytes = 32;
constexpr double warpThreads = 32;

struct UnitLoad {
    const HardwareUnit* unit = nullptr;
    double percent = unknown;
};

/// A figure that is missing is NaN, and each rule is worded so that it then stays silent.
class Diagnosis {
public:
    Diagnosis(const Profile& profile, const Circumstances& circumstances)
        : m_profile(profile),
          m_circumstances(circumstances),
          m_shares(sharesOfParts(profile.listing)),
          m_memory(busiest(true)),
          m_arithmetic(busiest(false)) {}

    std::vector<Finding> findings() && {
        if (m_memory.unit != nullptr && m_arithmetic.unit != nullptr) {
            findLimiter();
        } else {
            estimateLimiter();
            findHotLine();
        }
        findUncoalescedAccess();
        findBankConflicts();
        findSpills();
        findDivergence();
        findDependentChain();
        findIdleMultiprocessors();
        findPartialBlocks();
        findOccupancy();
        return std::move(m_findings);
    }

private:
    [[nodiscard]] double counted(const char* name) const {
        return valueIn(m_profile.counters, name);
    }

    [[nodiscard]] double measured(metric::Index index) const {
        return valueIn(m_profile.metrics, builtinMetrics()[index].name);
    }

    [[nodiscard]] double countedAt(std::size_t instruction, const char* name) const {
        const std::span<const Counters> all = m_circumstances.byInstruction;
        return instruction < all.size() ? valueIn(all[instruction], name) : unknown;
    }

    [[nodiscard]] UnitLoad busiest(bool isMemory) const {
        UnitLoad most;
        for (const HardwareUnit& unit : hardwareUnits()) {
            const double percent = counted(unit.counter);
            if (unit.isMemory == isMemory && percent >= std::fmax(most.percent, 0))
                most = {&unit, percent};
        }
        return most;
    }

    /// All traffic to device memory crosses the L2 cache, whose load is then about as high.
    [[nodiscard]] bool streams() const {
        return counted(deviceMemory.counter) >= 0.8 * m_memory.percent;
    }

    [[nodiscard]] bool isLatencyBound() const {
        return m_memory.percent < saturatedPercent && m_arithmetic.percent < saturatedPercent;
    }

    [[nodiscard]] bool isArithmeticBound() const {
        return m_arithmetic.percent >= saturatedPercent && m_arithmetic.percent > m_memory.percent;
    }

    [[nodiscard]] std::optional<SourcePlace> hotLine() const {
        return heaviestLine(m_profile.listing, [&](std::size_t at) {
            return totalOf(m_profile.listing.instructions[at]);
        });
    }

    [[nodiscard]] std::optional<SourcePlace> lineOfExcess(const char* name,
                                                          const char* ideal) const {
        return heaviestLine(m_profile.listing, [&](std::size_t at) {
            return countedAt(at, name) - countedAt(at, ideal);
        });
    }

    /// A sentence with a space before it, or nothing.
    [[nodiscard]] std::string mainStall() const {
        std::pair<double, std::string> most;
        for (const auto& [part, share] : m_shares) {
            if (!meaningOfStall(part).empty()) most = std::max(most, {share, part});
        }
        if (most.first < 0.2) return "";
        return fmt::format(" In {:.0f}% of the samples, warps {} ({}).", 100 * most.first,
                           meaningOfStall(most.second), most.second);
    }

    void add(const char* topic, std::string statement, std::string evidence,
             std::optional<SourcePlace> line = {}) {
        m_findings.push_back({topic, std::move(statement), std::move(evidence), std::move(line)});
    }

    void findLimiter() {
        std::string evidence = "Of their peaks, it uses";
        for (const HardwareUnit& unit : hardwareUnits()) {
            if (unit.isMemory && !std::isnan(counted(unit.counter)))
                evidence += fmt::format(" {:.0f}% of {},", counted(unit.counter), unit.label);
        }
        evidence += fmt::format(" and {:.0f}% of {}.{}", m_arithmetic.percent,
                                m_arithmetic.unit->label, mainStall());
        if (isLatencyBound()) {
            add("latency_bound", "It is bound by latency: no unit is near its peak.", evidence,
                hotLine());
        } else if (isArithmeticBound()) {
            add("arithmetic_bound",
                fmt::format("It is bound by arithmetic: {}.", m_arithmetic.unit->label), evidence,
                hotLine());
        } else {
            add("memory_bound",
                fmt::format("It is bound by memory: {}.",
                            (streams() ? deviceMemory : *m_memory.unit).label),
                evidence, hotLine());
        }
    }

    /// Without counters, only the bytes that the project declares can show a limiter.
    void estimateLimiter() {
        if (std::isnan(measured(metric::Time))) return;
        const double rate = measured(metric::Bandwidth);
        const double peak = m_circumstances.device.peakBytesPerSecond / 1e9;
        const double percent = peak > 0 ? 100 * rate / peak : unknown;
        std::string evidence = "The project declares no `bytes`, which would give its bandwidth.";
        if (!std::isnan(rate)) {
            evidence = fmt::format("It moves its declared bytes at {:.4g} GB/s", rate) +
                       (peak > 0 ? fmt::format(", {:.0f}% of the device's peak.", percent)
                                 : "; the device doesn't state its peak.");
        }
        if (const double flops = measured(metric::Throughput); flops > 0 && rate > 0) {
            evidence += fmt::format(" It does {:.3g} operations a byte, at {:.4g} GFLOP/s.",
                                    flops / rate, flops);
        }
        if (percent >= saturatedPercent) {
            add("memory_bound", "It is bound by memory.", evidence);
        } else {
            add("unknown_limiter", "Without counters, its limiter cannot be told.", evidence);
        }
    }

    void findHotLine() {
        const std::optional<SourcePlace> line = hotLine();
        if (!line) return;
        const auto& [part, share] =
            *std::ranges::max_element(m_shares, {}, [](const auto& entry) { return entry.second; });
        add("hot_line", "This line takes the most time.",
            fmt::format("Over all lines, the largest part is '{}', with {:.0f}%.", part,
                        100 * share),
            line);
    }

    void findUncoalescedAccess() {
        const double sectors = counted(counter::globalSectors);
        const double ideal = counted(counter::idealGlobalSectors);
        if (!(ideal > 0 && sectors >= 1.5 * ideal) || isArithmeticBound()) return;
        // Sectors that a cache serves cost nothing while device memory is the limit.
        const double moved = counted(counter::bytesRead) + counted(counter::bytesWritten);
        if (streams() && !isLatencyBound() && moved <= 1.25 * sectorBytes * ideal) return;
        add("uncoalesced", "The threads of a warp reach for scattered addresses in global memory.",
            fmt::format("They touch {:.1f} times as many 32-byte sectors as adjacent addresses "
                        "would.",
                        sectors / ideal),
            lineOfExcess(counter::globalSectors, counter::idealGlobalSectors));
    }

    void findBankConflicts() {
        const double passes = counted(counter::sharedPasses);
        const double ideal = counted(counter::idealSharedPasses);
        // A pass takes one cycle of a multiprocessor.
        const double percent = 100 * (passes - ideal) / counted(counter::cyclesOfAll);
        if (!(ideal > 0 && passes >= 1.25 * ideal && percent >= 10)) return;
        add("bank_conflicts", "The threads of a warp collide in the banks of shared memory.",
            fmt::format("Their accesses take {:.1f} times as many passes as they need; the extra "
                        "ones fill {:.0f}% of the cycles.",
                        passes / ideal, percent),
            lineOfExcess(counter::sharedPasses, counter::idealSharedPasses));
    }

    void findSpills() {
        const double bytes = measured(metric::SpillBytes);
        const double percent = 100 *
                               (counted(counter::localLoads) + counted(counter::localStores)) /
                               counted(counter::instructions);
        if (percent < 1) return;
        const std::string traffic =
            std::isnan(percent)
                ? ""
                : fmt::format("{:.0f}% of the instructions load or store local memory.", percent);
        const std::optional<SourcePlace> line =
            heaviestLine(m_profile.listing,
                         [&](std::size_t at) { return countedAt(at, counter::localSectors); });
        if (bytes > 0) {
            add("spills", "Its variables don't fit in registers, and spill to memory.",
                fmt::format("The compiler spills {:.0f} bytes of each thread.{}{}", bytes,
                            traffic.empty() ? "" : " ", traffic),
                line);
        } else if (!traffic.empty()) {
            add("local_memory",
                "An array or a call's frame is in local memory, as when an index isn't constant.",
                traffic, line);
        }
    }

    void findDivergence() {
        const double threads = counted(counter::activeThreads);
        if (!(threads < 0.75 * warpThreads)) return;
        add("divergence", "Warps run with many of their threads idle.",
            fmt::format("An instruction runs for {:.1f} of 32 threads on average.", threads),
            heaviestLine(m_profile.listing, [&](std::size_t at) {
                return warpThreads * countedAt(at, counter::executions) -
                       countedAt(at, counter::threadExecutions);
            }));
    }

    void findDependentChain() {
        const Listing& listing = m_profile.listing;
        const double share = valueIn(m_shares, "wait");
        if (!(share >= 0.4) || !isLatencyBound()) return;
        const auto part = std::ranges::find(listing.parts, "wait") - listing.parts.begin();
        add("dependent_chain",
            "Each instruction needs the result of the one before, and too few warps fill the gaps.",
            fmt::format("That is {:.0f}% of the samples.", 100 * share),
            heaviestLine(m_profile.listing,
                         [&](std::size_t at) { return listing.instructions[at].costs.at(part); }));
    }

    void findIdleMultiprocessors() {
        const std::uint64_t blocks = m_circumstances.blocks;
        const std::uint32_t multiprocessors = m_circumstances.device.multiprocessors;
        const double percent = 100 * counted(counter::activeCycles) / counted(counter::cycles);
        if (blocks > 0 && 10 * blocks < 9ULL * multiprocessors) {
            add("small_grid", "The grid is too small to fill the device.",
                fmt::format("Blocks: {}. Multiprocessors: {}.", blocks, multiprocessors));
        } else if (percent < saturatedPercent) {
            add("idle_multiprocessors",
                "Multiprocessors often have no work: launches are short, or their work is uneven.",
                fmt::format("They have a warp in {:.0f}% of the cycles.", percent));
        }
    }

    void findPartialBlocks() {
        const DeviceInfo& device = m_circumstances.device;
        const double multiple =
            std::fmax(measured(metric::BlockMultiple), device.multiprocessor.warpSize);
        const auto size = static_cast<double>(m_circumstances.blockSize);
        const double rounded = std::ceil(size / multiple) * multiple;
        if (!(size < 0.9 * rounded)) return;
        add("partial_warps", "The block size leaves lanes unused.",
            fmt::format("The device runs threads in groups of {}, so a block of {} takes {}.",
                        multiple, size, rounded));
    }

    void findOccupancy() {
        const double possible = measured(metric::Occupancy);
        if (std::isnan(possible)) return;
        std::string cause = "the block's size";
        if (m_circumstances.occupancyLimiter == Limiter::Registers) {
            cause = fmt::format("{} registers a thread", measured(metric::Registers));
        } else if (m_circumstances.occupancyLimiter == Limiter::SharedMemory) {
            cause = fmt::format("{} bytes of shared memory a block", measured(metric::SharedBytes));
        } else if (m_circumstances.occupancyLimiter == Limiter::Blocks) {
            cause = "the number of blocks that a multiprocessor holds";
        }
        std::string evidence = fmt::format("Its resources allow {:.3g}%", possible);
        const double achieved = counted(counter::occupancy);
        evidence += std::isnan(achieved) ? "." : fmt::format(", and it reaches {:.3g}%.", achieved);
        add("occupancy",
            possible >= 100 ? "No resource limits its occupancy."
                            : fmt::format("Its occupancy is limited by {}.", cause),
            evidence);
    }

    const Profile& m_profile;
    const Circumstances& m_circumstances;
    std::map<std::string, double> m_shares;
    UnitLoad m_memory;
    UnitLoad m_arithmetic;
    std::vector<Finding> m_findings;
};

}  // namespace

std::vector<Finding> diagnose(const Profile& profile, const Circumstances& circumstances) {
    return Diagnosis(profile, circumstances).findings();
}

}  // namespace hone
