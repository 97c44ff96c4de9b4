#include "core/analysis/profile_sheets.h"

#include <fmt/core.h>

#include <numeric>

#include "core/base/text.h"

namespace hone {
namespace {

using SheetLook = CostSheet::Look;
using SheetText = std::function<std::string(std::size_t)>;

/// What one line of a sheet stands for.
struct SheetEntry {
    std::span<const double> parts;
    /// In the profile's own unit.
    double baseline = 0;

    [[nodiscard]] double total() const { return std::accumulate(parts.begin(), parts.end(), 0.0); }
};

/// Wide enough for its first lines.
CostSheet::Column fittedColumn(std::string heading, SheetLook look, std::size_t lines,
                               SheetText text, std::string tooltip = {}) {
    constexpr std::size_t mostLines = 5000;
    constexpr std::size_t mostLetters = 120;
    std::size_t width = 0;
    const std::size_t stride = 1 + lines / mostLines;
    for (std::size_t line = 0; line < lines; line += stride)
        width = std::max(width, text(lines - 1 - line).size());
    return {std::move(heading), look, std::move(text), std::min(width, mostLetters),
            std::move(tooltip)};
}

/// A sheet with only its bars. Whatever holds it holds the study too.
CostSheet sheetOfBars(const SharedStudy& study, std::vector<SheetEntry> lines) {
    const auto entries = std::make_shared<const std::vector<SheetEntry>>(std::move(lines));
    double longest = std::numeric_limits<double>::min();
    for (const SheetEntry& entry : *entries)
        longest = std::max({longest, entry.total(), entry.baseline});

    CostSheet sheet{.lines = entries->size()};
    for (const SheetEntry& entry : *entries) sheet.lengths.push_back(entry.total() / longest);
    sheet.bar = [study, entries, longest](std::size_t line) {
        const SheetEntry& entry = entries->at(line);
        CostSheet::Bar bar{.baseline = entry.baseline / longest};
        for (const CostBand& band : study->bands()) {
            double cost = 0;
            for (const std::size_t part : band.parts)
                cost += part < entry.parts.size() ? entry.parts[part] : 0;
            if (cost > 0) bar.pieces.emplace_back(band.tone, cost / longest);
        }
        return bar;
    };
    sheet.tooltip = [study, entries](std::size_t line) {
        return study->describeCosts(entries->at(line).parts, "\n");
    };
    const bool inCycles = study->profile().listing.unit == CostUnit::Cycles;
    sheet.columns.push_back(
        {inCycles ? "Cycles" : "Samples", SheetLook::Bar,
         [study, entries](std::size_t line) {
             const double cost = entries->at(line).total();
             return cost > 0 ? formatShare(cost / study->total().total) : "";
         },
         13, inCycles ? "The share of all traced waves' cycles" : "The share of all samples"});
    return sheet;
}

SheetEntry entryOfLine(const ProfileStudy& study, const SourcePlace& place) {
    const CostChange* change = study.changeAt(place);
    return {study.costAt(place).parts, change != nullptr ? change->before / study.diffFactor() : 0};
}

CostSheet::Column changeColumn(const SharedStudy& study, std::size_t lines,
                               const std::function<const CostChange*(std::size_t)>& changeOn) {
    return fittedColumn(
        "Change", SheetLook::Number, lines,
        [study, changeOn](std::size_t line) {
            const CostChange* change = changeOn(line);
            return change != nullptr ? formatOnScale(change->change(), study->diff().scale, true)
                                     : "";
        },
        fmt::format("From the baseline, in {}", nameOf(study->diff().scale)));
}

/// Adds a column of marks, and the reasons to the tooltips, if any line has a caveat.
void addCaveats(CostSheet& sheet, const SheetText& caveatOn) {
    bool any = false;
    for (std::size_t line = 0; !any && line < sheet.lines; ++line) any = !caveatOn(line).empty();
    if (!any) return;
    sheet.columns.push_back(
        {"", SheetLook::Caveat,
         [caveatOn](std::size_t line) { return caveatOn(line).empty() ? "" : "?"; }, 1,
         "The hardware leaves these figures ambiguous"});
    sheet.tooltip = [caveatOn, costs = sheet.tooltip](std::size_t line) {
        return std::string(trimmed(costs(line) + "\n\n" + caveatOn(line)));
    };
}

CostSheet sheetOfLines(const SharedStudy& study, std::vector<SourcePlace> lines, bool inOneFile) {
    const auto places = std::make_shared<const std::vector<SourcePlace>>(std::move(lines));
    std::vector<SheetEntry> entries;
    for (const SourcePlace& place : *places) entries.push_back(entryOfLine(*study, place));
    CostSheet sheet = sheetOfBars(study, std::move(entries));
    if (study->comparesCosts()) {
        sheet.columns.push_back(changeColumn(study, sheet.lines, [study, places](std::size_t line) {
            return study->changeAt(places->at(line));
        }));
    }
    addCaveats(sheet, [study, places](std::size_t line) {
        for (const std::uint32_t at : study->costAt(places->at(line)).instructions) {
            const std::string& caveat = study->profile().listing.instructions[at].caveat;
            if (!caveat.empty()) return caveat;
        }
        return std::string();
    });
    sheet.columns.push_back(fittedColumn(
        "Line", inOneFile ? SheetLook::Place : SheetLook::Text, sheet.lines, [=](std::size_t line) {
            return inOneFile ? std::to_string(places->at(line).line) : shortName(places->at(line));
        }));
    const bool hasText = std::ranges::any_of(
        *places, [&](const SourcePlace& place) { return study->sourceOf(place.file) != nullptr; });
    sheet.columns.push_back(fittedColumn(hasText     ? "Source"
                                         : inOneFile ? "No source text"
                                                     : "",
                                         SheetLook::Code, sheet.lines, [=](std::size_t line) {
                                             const std::string_view text =
                                                 study->textAt(places->at(line));
                                             return std::string(inOneFile ? text : trimmed(text));
                                         }));
    return sheet;
}

using InstructionOn = std::function<const Instruction&(std::size_t line)>;

CostSheet sheetOfInstructions(const SharedStudy& study, std::size_t lines,
                              const InstructionOn& on) {
    std::vector<SheetEntry> entries;
    entries.reserve(lines);
    for (std::size_t line = 0; line < lines; ++line) entries.push_back({on(line).costs});
    CostSheet sheet = sheetOfBars(study, std::move(entries));
    addCaveats(sheet, [on](std::size_t line) { return on(line).caveat; });
    sheet.columns.push_back(
        fittedColumn("Address", SheetLook::Place, lines,
                     [on](std::size_t line) { return fmt::format("{:04x}", on(line).address); }));
    sheet.columns.push_back(fittedColumn("Instruction", SheetLook::Code, lines,
                                         [on](std::size_t line) { return on(line).text; }));
    return sheet;
}

void addRawColumns(CostSheet& sheet, const InstructionOn& on) {
    const auto add = [&](const char* heading, std::uint64_t RawCycles::*figure, const char* tip) {
        sheet.columns.push_back(fittedColumn(
            heading, SheetLook::Number, sheet.lines,
            [on, figure](std::size_t line) { return std::to_string(on(line).raw.*figure); }, tip));
    };
    add("Hits", &RawCycles::hits, "As AMD's decoder counts them, uncorrected");
    add("Latency", &RawCycles::latency, "In cycles, with the stall");
    add("Stall", &RawCycles::stall, "Cycles before it could issue");
    add("Idle", &RawCycles::idle, "Cycles between the instruction before and this one");
}

}  // namespace

std::string whyNoCosts(const ProfileStudy* study) {
    if (study == nullptr) return noProfileText;
    return study->total().total > 0 ? ""
                                    : "This profile has no costs by instruction. Its notes, in the "
                                      "Diagnosis pane, say what could not be measured.";
}

CostSheet sourceSheet(const SharedStudy& study, const std::string& file) {
    std::vector<SourcePlace> places;
    for (const int number : study->lineNumbersOf(file)) places.push_back({file, number});
    return sheetOfLines(study, std::move(places), true);
}

CostSheet assemblySheet(const SharedStudy& study, bool withRaw) {
    if (!study || study->profile().listing.instructions.empty())
        return {.emptyText = whyNoCosts(study.get())};
    const Listing& listing = study->profile().listing;
    const InstructionOn on = [study](std::size_t line) -> const Instruction& {
        return study->profile().listing.instructions.at(line);
    };
    CostSheet sheet = sheetOfInstructions(study, listing.instructions.size(), on);
    const auto addIfUsed = [&](CostSheet::Column column) {
        if (column.width > 0) sheet.columns.push_back(std::move(column));
    };
    if (withRaw) addRawColumns(sheet, on);
    addIfUsed(fittedColumn(
        "Runs", SheetLook::Number, sheet.lines,
        [on](std::size_t line) { return formatQuantity(on(line).executions, ""); },
        "How often a warp or wave ran it"));
    if (std::ranges::any_of(study->profile().waves.traced,
                            [](const Wave& wave) { return !wave.waits.empty(); })) {
        sheet.columns.push_back(
            {"Waits", SheetLook::Text,
             [study, on](std::size_t line) {
                 const std::vector<std::uint32_t> tied = study->tiedTo(line);
                 if (tied.empty()) return std::string();
                 return fmt::format("{} {:04x}{}", study->isWait(line) ? "for" : "at",
                                    on(tied.back()).address,
                                    tied.size() > 1 ? fmt::format(" +{}", tied.size() - 1) : "");
             },
             10, "What a wait is for, and where a memory operation is waited for"});
    }
    if (listing.functions.size() > 1) {
        sheet.columns.push_back({"Function", SheetLook::Text,
                                 [study, on](std::size_t line) {
                                     return study->profile().listing.functions.at(
                                         on(line).function);
                                 },
                                 14});
    }
    return sheet;
}

CostSheet hotLinesSheet(const SharedStudy& study) {
    if (const std::string why = whyNoCosts(study.get()); !why.empty()) return {.emptyText = why};
    CostSheet sheet = sheetOfLines(study, study->hotLines(), false);
    sheet.emptyText = "This profile names no source lines.";
    return sheet;
}

CostSheet hotInstructionsSheet(const SharedStudy& study) {
    if (const std::string why = whyNoCosts(study.get()); !why.empty()) return {.emptyText = why};
    return sheetOfInstructions(
        study, study->hotInstructions().size(), [study](std::size_t line) -> const Instruction& {
            return study->profile().listing.instructions[study->hotInstructions().at(line)];
        });
}

CostSheet changedLinesSheet(const SharedStudy& study) {
    if (const std::string why = whyNoCosts(study.get()); !why.empty()) return {.emptyText = why};
    if (study->baseline() == nullptr)
        return {.emptyText = "Choose a baseline in the Diagnosis pane to see what has changed."};
    if (!study->comparesCosts()) {
        return {.emptyText = fmt::format("The baseline has no {} to compare with.",
                                         nameOf(study->profile().listing.unit))};
    }
    std::vector<SheetEntry> entries;
    for (const CostChange& change : study->diff().lines) {
        entries.push_back({study->costAt(change.placeAfter.value_or(SourcePlace())).parts,
                           change.before / study->diffFactor()});
    }
    CostSheet sheet = sheetOfBars(study, std::move(entries));
    const auto changeOn = [study](std::size_t line) { return &study->diff().lines.at(line); };
    sheet.tooltip = [study, changeOn](std::size_t line) {
        const DiffScale scale = study->diff().scale;
        return fmt::format("{} against {} in the baseline{}",
                           formatOnScale(changeOn(line)->after, scale),
                           formatOnScale(changeOn(line)->before, scale),
                           scale == DiffScale::CyclesPerWave ? ", in cycles per wave" : "");
    };
    sheet.columns.push_back(changeColumn(study, sheet.lines, changeOn));
    sheet.columns.push_back(
        fittedColumn("Line", SheetLook::Text, sheet.lines, [changeOn](std::size_t line) {
            return changeOn(line)->name + (changeOn(line)->placeAfter ? "" : " (gone)");
        }));
    sheet.columns.push_back(
        fittedColumn("", SheetLook::Code, sheet.lines, [study, changeOn](std::size_t line) {
            const SourcePlace place = changeOn(line)->placeAfter.value_or(SourcePlace());
            return std::string(trimmed(study->textAt(place)));
        }));
    return sheet;
}

}  // namespace hone
