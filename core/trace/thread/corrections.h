#pragma once

#include <span>

#include "core/profile/listing.h"
#include "core/profile/waves.h"

/// From AMD's figures, whose meaning varies with the GPU and the decoder, to ones that don't.
namespace hone::att {

/// Positions in a thread trace's Listing::parts.
enum Part : std::uint8_t { Issue, Stall, Idle, MemoryWait, BarrierWait, Pause, Start, Drain };
inline constexpr std::array<std::string_view, 8> partNames{
    "issue",        "stall",         "idle",       "memory wait",
    "barrier wait", "nop and sleep", "wave start", "wave drain"};

/// What the waves say about one instruction.
struct Tally {
    /// By the rules of AMD's decoder.
    RawCycles raw;
    /// Hits that were the second record of one barrier.
    std::uint64_t repeats = 0;
    /// Idle cycles before a wave's first instruction.
    std::uint64_t start = 0;
    /// Cycles from a wave's last instruction to its end, which `raw` lacks.
    std::uint64_t tail = 0;
};

/// One for each instruction, from waves that have the decoder's records as they were.
std::vector<Tally> tallyWaves(const Listing& listing, std::span<const Wave> waves);

/// Makes one Execution of the two records that gfx9 can have for a barrier.
void joinBarrierRecords(const Listing& listing, std::span<Wave> waves);

/// Sets the parts, and each instruction's executions, costs and caveat, from its raw figures.
/// Without `tallies`, it infers what they would say from the code. Returns notes.
std::vector<std::string> deriveCosts(Listing& listing, std::span<const Tally> tallies);

}  // namespace hone::att
