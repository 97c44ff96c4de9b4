#pragma once

#include <span>

#include "core/profile/instruction_class.h"
#include "core/profile/profile.h"

/// Sums over a Listing of either vendor, in its own unit, and the difference of two.
namespace hone {

inline constexpr std::array<std::string_view, 2> costUnitNames{"samples", "cycles"};
inline std::string_view nameOf(CostUnit unit) {
    return costUnitNames.at(static_cast<std::size_t>(unit));
}

/// Of some instructions together.
struct CostSum {
    double total = 0;
    /// One for each of Listing::parts.
    std::vector<double> parts;
    /// Positions in Listing::instructions, rising.
    std::vector<std::uint32_t> instructions;

    /// The position of the largest part; there must be one.
    [[nodiscard]] std::size_t largestPart() const;
};

struct LineCost : CostSum {
    /// An empty file gathers the instructions that name no line.
    SourcePlace place;
};

struct ClassCost : CostSum {
    InstructionClass kind = InstructionClass::Other;
    /// NaN where that is not known.
    double executions = 0;
};

double totalOf(const Instruction& instruction);

/// The line that an instruction is charged to: its innermost frame outside the toolkits' headers,
/// since nobody can edit those. Null where it names none.
const SourcePlace* placeOf(const Instruction& instruction);

/// The whole listing, and so the totals by stall reason.
CostSum totalCost(const Listing& listing);
/// By file, then by line.
std::vector<LineCost> costByLine(const Listing& listing);
/// The costliest first, without the classes that have no instruction.
std::vector<ClassCost> costByClass(const Listing& listing);

/// The costliest first, and none that cost nothing. With `part`, by that part alone.
std::vector<LineCost> hotLines(const Listing& listing, std::size_t most,
                               std::optional<std::size_t> part = {});
std::vector<std::uint32_t> hotInstructions(const Listing& listing, std::size_t most,
                                           std::optional<std::size_t> part = {});

/// The sums of AMD's figures, uncorrected.
RawCycles rawTotals(const Listing& listing);
RawCycles& operator+=(RawCycles& sum, const RawCycles& more);

/// How many waves a listing in cycles covers; 0 where that cannot be told.
double tracedWaves(const Profile& profile);

/// "file:line" without the file's folders, or "no line".
std::string shortName(const SourcePlace& place);
/// Without its indentation; empty where the sources lack it.
std::string_view sourceText(std::span<const SourceFile> sources, const SourcePlace& place);

/// What the figures of a ProfileDiff are. A count of samples grows with the time spent sampling,
/// and one of cycles with the number of waves traced, so neither is subtracted as it stands.
enum class DiffScale : std::uint8_t {
    /// Each side's measured time, divided as its costs are. Both need the same unit and a time.
    Milliseconds,
    /// For two thread traces without times.
    CyclesPerWave,
    /// Of each side's own total: all that samples and cycles have in common.
    Percent,
};
inline constexpr std::array<std::string_view, 3> diffScaleNames{"ms", "cycles per wave", "%"};
inline std::string_view nameOf(DiffScale scale) {
    return diffScaleNames.at(static_cast<std::size_t>(scale));
}

struct CostChange {
    std::string name;
    double before = 0;
    double after = 0;
    /// Of a source line, on each side that has it.
    std::optional<SourcePlace> placeBefore;
    std::optional<SourcePlace> placeAfter;

    [[nodiscard]] double change() const { return after - before; }
};

/// Each list has the largest change first, and nothing that costs nothing on both sides.
struct ProfileDiff {
    DiffScale scale = DiffScale::Percent;
    CostChange total;
    /// Where both have a file's source, its lines are matched by their text, so they may move.
    std::vector<CostChange> lines;
    std::vector<CostChange> classes;
    std::vector<CostChange> parts;
};

/// The lists are empty unless both have costs.
ProfileDiff diffProfiles(const Profile& before, const Profile& after);

}  // namespace hone
