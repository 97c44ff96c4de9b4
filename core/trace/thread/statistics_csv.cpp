#include "core/trace/thread/statistics_csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/profile/instruction_class.h"
#include "core/profile/wave_blobs.h"
#include "core/trace/thread/code_rows.h"
#include "core/trace/thread/corrections.h"
#include "core/trace/thread/csv_table.h"
#include "core/trace/thread/trace_text.h"

namespace hone::att {
namespace {

/// Whether the last function has an instruction that leaves it.
bool lastFunctionEnds(const Listing& listing) {
    return std::ranges::any_of(listing.instructions, [&](const Instruction& instruction) {
        const std::string& text = instruction.text;
        return instruction.function + 1 == listing.functions.size() &&
               (classOf(text) == InstructionClass::Exit || text.starts_with("s_setpc") ||
                text.starts_with("s_set_pc"));
    });
}

}  // namespace

bool isStatisticsCsv(const std::filesystem::path& file) {
    const std::string start = lowerCase(trimmed(peekText(file)));
    const std::string header = start.substr(0, start.find_first_of("\r\n"));
    return header.starts_with("codeobj") || header.starts_with("\"codeobj") ||
           (header.find("vaddr") != std::string::npos &&
            header.find("hitcount") != std::string::npos);
}

Profile readStatisticsCsv(const std::filesystem::path& file) {
    CsvTable table(file);
    const std::size_t codeObject = table.column("CodeObj");
    const std::size_t address = table.column("Vaddr");
    const std::size_t text = table.column("Instruction");
    const std::array figures{table.column("Hitcount"), table.column("Latency"),
                             table.column("Stall"), table.column("Idle")};
    const std::size_t source = table.column("Source");
    const auto figure = [&](std::size_t at) { return table.count(figures.at(at), mostCycles); };
    ListingBuilder builder;
    std::pair<std::uint64_t, std::uint64_t> previous;
    while (table.next()) {
        const CodeRow row{table.count(codeObject),
                          table.count(address),
                          table.text(text),
                          table.text(source),
                          {figure(0), figure(1), figure(2), figure(3)}};
        if (std::pair(row.codeObject, row.address) < previous) {
            throw InputError(table.location(),
                             "the rows must be in rocprofv3's order, by CodeObj and then Vaddr");
        }
        previous = {row.codeObject, row.address};
        builder.add(row);
    }
    if (builder.labelled() && !lastFunctionEnds(builder.listing())) {
        throw InputError(table.location(),
                         fmt::format("the file is cut off: it ends in the middle of {}",
                                     builder.listing().functions.back()));
    }
    Profile profile;
    profile.listing = std::move(builder.listing());
    profile.notes = deriveCosts(profile.listing, {});
    return profile;
}

}  // namespace hone::att
