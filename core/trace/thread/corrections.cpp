#include "core/trace/thread/corrections.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/exchange/number_text.h"
#include "core/profile/breakdown.h"

namespace hone::att {
namespace {

/// Not gfx12's s_barrier_signal, which only sends a message.
bool waitsAtBarrier(const Instruction& instruction) {
    const std::string_view mnemonic = mnemonicOf(instruction.text);
    return mnemonic == "s_barrier" || mnemonic == "s_barrier_wait";
}

bool leavesNoRecord(const Instruction& instruction) {
    constexpr std::array<std::string_view, 5> prefixes{"s_delay_alu", "s_wait_alu", "s_wait_dep",
                                                       "s_set_vgpr", "buffer_nop"};
    return instruction.raw.hits == 0 && std::ranges::any_of(prefixes, [&](std::string_view prefix) {
               return instruction.text.starts_with(prefix);
           });
}

/// No loop is a barrier alone, so two records of it in a row are one execution.
bool repeatsBarrier(const Listing& listing, const Execution& previous, const Execution& next) {
    return previous.instruction == next.instruction &&
           waitsAtBarrier(listing.instructions[next.instruction]);
}

/// The operand counts words of four bytes from the next instruction, in 16 bits with a sign.
std::optional<std::uint64_t> branchTarget(const Instruction& branch) {
    const auto words = numberFromText<int>(branch.text.substr(branch.text.rfind(' ') + 1));
    if (!words) return {};
    return branch.address + 4 + 4 * std::int64_t{static_cast<std::int16_t>(*words)};
}

/// For each instruction, how often its basic block ran, by the hits of those in it that are
/// counted plainly. NaN where it has none.
std::vector<double> blockCounts(std::span<const Instruction> code,
                                std::span<const InstructionClass> classes) {
    std::set<std::pair<std::uint32_t, std::uint64_t>> targets;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (classes[at] != InstructionClass::Branch) continue;
        if (const auto target = branchTarget(code[at])) targets.emplace(code[at].function, *target);
    }
    std::vector<double> counts(code.size());
    double count = unknown;
    for (std::size_t first = 0, at = 0; at < code.size(); ++at) {
        if (!waitsAtBarrier(code[at]) && !leavesNoRecord(code[at]))
            count = std::fmax(count, static_cast<double>(code[at].raw.hits));
        const std::size_t next = at + 1;
        if (next == code.size() || classes[at] == InstructionClass::Branch ||
            classes[at] == InstructionClass::Exit || code[next].function != code[at].function ||
            targets.contains({code[next].function, code[next].address})) {
            std::fill(counts.begin() + first, counts.begin() + next, count);
            first = next;
            count = unknown;
        }
    }
    return counts;
}

/// Stands in for tallyWaves(), and sets a caveat where it cannot.
std::vector<Tally> inferTallies(std::span<Instruction> code,
                                std::span<const InstructionClass> classes,
                                std::span<const double> blocks) {
    std::set<std::uint32_t> unstartedKernels;
    bool someBarrierIsDoubled = false;
    const auto isDoubled = [&](std::size_t at) {
        return waitsAtBarrier(code[at]) && blocks[at] > 0 &&
               static_cast<double>(code[at].raw.hits) == 2 * blocks[at];
    };
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (classes[at] == InstructionClass::Exit) unstartedKernels.insert(code[at].function);
        someBarrierIsDoubled |= isDoubled(at);
    }
    std::vector<Tally> tallies(code.size());
    for (std::size_t at = 0; at < code.size(); ++at) {
        Instruction& instruction = code[at];
        const RawCycles& raw = instruction.raw;
        if (raw.hits == 0) continue;
        if (unstartedKernels.erase(instruction.function) > 0) tallies[at].start = raw.idle;
        const bool undecided = mnemonicOf(instruction.text) == "s_barrier" &&
                               std::isnan(blocks[at]) && raw.hits % 2 == 0;
        if (isDoubled(at) || (undecided && someBarrierIsDoubled)) {
            tallies[at].repeats = raw.hits / 2;
        } else if (undecided) {
            instruction.caveat =
                "Its hits may count each execution twice; only the wave files can tell.";
        }
        // On gfx9 a message takes four cycles.
        if (classes[at] == InstructionClass::Exit && raw.latency - raw.stall == 4 * raw.hits) {
            instruction.caveat =
                "Only its message is counted; the wave's drain is in the wave files alone.";
        }
    }
    return tallies;
}

/// Where all of an instruction's latency belongs, if in one part. Generations and decoders differ
/// in how much of such a wait they call stall.
std::optional<Part> soleOwnerOfLatency(const Instruction& instruction, InstructionClass kind) {
    if (waitsAtBarrier(instruction)) return BarrierWait;
    if (kind == InstructionClass::Wait) return MemoryWait;
    if (kind == InstructionClass::Pause) return Pause;
    if (kind == InstructionClass::Exit) return Drain;
    return {};
}

void divideCycles(Instruction& instruction, InstructionClass kind, const Tally& tally) {
    const RawCycles& raw = instruction.raw;
    std::array<std::uint64_t, partNames.size()> cycles{};
    if (const std::optional<Part> owner = soleOwnerOfLatency(instruction, kind)) {
        cycles.at(*owner) = raw.latency;
    } else {
        cycles[Stall] = std::min(raw.stall, raw.latency);
        cycles[Issue] = raw.latency - cycles[Stall];
    }
    cycles[Start] = tally.start;
    cycles[Idle] = raw.idle - tally.start;
    cycles[Drain] += tally.tail;
    instruction.costs.assign(cycles.begin(), cycles.end());
    instruction.executions = static_cast<double>(raw.hits - tally.repeats);
}

void markAmbiguousBarrier(std::span<Instruction> code, std::span<const InstructionClass> classes,
                          std::size_t at) {
    Instruction& barrier = code[at];
    if (mnemonicOf(barrier.text) == "s_barrier_wait") {
        if (barrier.raw.stall == 0) {
            barrier.caveat =
                "The decoder may have filled in this wait from the gap before the next "
                "instruction.";
        }
        return;
    }
    // gfx9's single record is all stall. gfx10 and gfx11 stretch theirs to the wave's next token.
    if (barrier.raw.latency == barrier.raw.stall) return;
    for (const std::size_t beside : {at - 1, at + 1}) {
        if (beside >= code.size() || code[beside].raw.hits == 0) continue;
        const InstructionClass kind = classes[beside];
        // An s_nop is the advised way to keep a barrier's time apart.
        if (code[beside].text.starts_with("s_nop") ||
            (kind != InstructionClass::Wait && kind != InstructionClass::Pause &&
             kind != InstructionClass::Messaging && kind != InstructionClass::Barrier))
            continue;
        barrier.caveat = code[beside].caveat =
            "The hardware doesn't tell a barrier's time from that of a wait or sleep beside it.";
    }
}

}  // namespace

std::vector<Tally> tallyWaves(const Listing& listing, std::span<const Wave> waves) {
    std::vector<Tally> tallies(listing.instructions.size());
    for (const Wave& wave : waves) {
        std::int64_t cursor = wave.begin;
        const Execution* previous = nullptr;
        for (const Execution& one : wave.executions) {
            Tally& tally = tallies[one.instruction];
            const std::uint64_t idle = std::max<std::int64_t>(one.time - cursor, 0);
            tally.raw += RawCycles{1, one.duration, one.stall, idle};
            if (previous == nullptr) tally.start += idle;
            if (previous != nullptr && repeatsBarrier(listing, *previous, one)) ++tally.repeats;
            cursor = std::max(cursor, one.time + one.duration);
            previous = &one;
        }
        if (previous != nullptr && wave.end > cursor &&
            classOf(listing.instructions[previous->instruction].text) == InstructionClass::Exit)
            tallies[previous->instruction].tail += wave.end - cursor;
    }
    return tallies;
}

void joinBarrierRecords(const Listing& listing, std::span<Wave> waves) {
    for (Wave& wave : waves) {
        std::vector<Execution>& all = wave.executions;
        std::size_t kept = 0;
        for (const Execution& one : all) {
            if (kept > 0 && repeatsBarrier(listing, all[kept - 1], one)) {
                Execution& first = all[kept - 1];
                first.stall += one.stall;
                first.duration = std::clamp<std::int64_t>(one.time + one.duration - first.time,
                                                          first.duration, UINT32_MAX);
            } else {
                all[kept++] = one;
            }
        }
        all.resize(kept);
    }
}

std::vector<std::string> deriveCosts(Listing& listing, std::span<const Tally> tallies) {
    listing.parts.assign(partNames.begin(), partNames.end());
    const std::span<Instruction> code = listing.instructions;
    std::vector<InstructionClass> classes(code.size());
    std::ranges::transform(code, classes.begin(), classOf, &Instruction::text);
    const std::vector<double> blocks = blockCounts(code, classes);
    std::vector<Tally> inferred;
    if (tallies.empty()) tallies = inferred = inferTallies(code, classes, blocks);
    bool halved = false;
    for (std::size_t at = 0; at < code.size(); ++at) {
        Instruction& instruction = code[at];
        divideCycles(instruction, classes[at], tallies[at]);
        halved |= tallies[at].repeats > 0;
        if (waitsAtBarrier(instruction) && instruction.raw.hits > 0 && tallies[at].repeats == 0)
            markAmbiguousBarrier(code, classes, at);
        if (leavesNoRecord(instruction) && blocks[at] > 0) {
            instruction.executions = blocks[at];
            instruction.caveat =
                "It leaves no record: its count is its block's, and its time is in the next row.";
        }
    }
    std::vector<std::string> notes;
    if (halved)
        notes.emplace_back("Each barrier has two records here, which count as one execution.");
    std::set<std::string_view> caveats;
    for (const Instruction& instruction : code) {
        if (!instruction.caveat.empty() && caveats.insert(instruction.caveat).second)
            notes.push_back(std::string(mnemonicOf(instruction.text)) + ": " + instruction.caveat);
    }
    return notes;
}

}  // namespace hone::att
