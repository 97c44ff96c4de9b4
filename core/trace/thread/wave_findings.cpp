#include "core/trace/thread/wave_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/profile/breakdown.h"
#include "core/trace/thread/corrections.h"

namespace hone::att {
namespace {

struct PartWording {
    std::string_view topic;
    /// Completes "Waves spend N% of their cycles ...".
    std::string_view activity;
};

constexpr std::array<PartWording, partNames.size()> partWordings{{
    {"issue", "issuing instructions"},
    {"stall", "stalled on a unit that is busy or whose queue is full"},
    {"idle", "idle between instructions: on a dependency, an instruction fetch or another wave"},
    {"memory_wait", "waiting for memory operations"},
    {"barrier_wait", "at barriers, waiting for the other waves of their block"},
    {"pause", "in nops and sleeps"},
    {"wave_start", "starting up, so more work for each wave may pay"},
    {"wave_drain", "ending, while their last stores complete"},
}};

/// A sentence on the operations that a wait waits for, or nothing.
std::string awaitedBy(const Profile& profile, std::uint32_t instruction) {
    std::set<std::uint32_t> awaited;
    for (const Wave& wave : profile.waves.traced) {
        for (const Wait& wait : wave.waits) {
            if (wait.instruction == instruction)
                awaited.insert(wait.awaited.begin(), wait.awaited.end());
        }
    }
    if (awaited.empty()) return "";
    const Instruction& last = profile.listing.instructions[*awaited.rbegin()];
    const SourcePlace* place = placeOf(last);
    return fmt::format(" It waits for {}{}{}.", mnemonicOf(last.text),
                       place != nullptr ? " at " + shortName(*place) : "",
                       awaited.size() > 1 ? fmt::format(" and {} more", awaited.size() - 1) : "");
}

Finding partFinding(const Profile& profile, const CostSum& total, std::size_t part) {
    const Listing& listing = profile.listing;
    const double cycles = total.parts[part];
    const std::uint32_t position = hotInstructions(listing, 1, part).front();
    const Instruction& hottest = listing.instructions[position];
    const double share = hottest.costs[part] / cycles;
    Finding finding{std::string(partWordings.at(part).topic),
                    fmt::format("Waves spend {:.0f}% of their cycles {}.",
                                100 * cycles / total.total, partWordings.at(part).activity),
                    fmt::format("That is {:.0f} of {:.0f} wave-cycles", cycles, total.total)};
    constexpr double hotShare = 0.05;
    if (share < hotShare) {
        finding.evidence += ", spread over many instructions.";
        return finding;
    }
    finding.evidence += fmt::format("; '{}' at {:#x} has {:.0f}% of them.{}", hottest.text,
                                    hottest.address, 100 * share, awaitedBy(profile, position));
    if (const SourcePlace* place = placeOf(hottest)) finding.line = *place;
    return finding;
}

}  // namespace

std::vector<Finding> waveFindings(const Profile& profile) {
    constexpr double notableShare = 0.1;
    constexpr std::size_t mostFindings = 3;
    const CostSum total = totalCost(profile.listing);
    std::vector<std::size_t> parts(total.parts.size());
    std::iota(parts.begin(), parts.end(), 0);
    std::ranges::stable_sort(parts, std::greater(),
                             [&](std::size_t at) { return total.parts[at]; });
    std::vector<Finding> findings;
    for (const std::size_t part : parts) {
        if (findings.size() < mostFindings && total.parts[part] > notableShare * total.total)
            findings.push_back(partFinding(profile, total, part));
    }
    return findings;
}

}  // namespace hone::att
