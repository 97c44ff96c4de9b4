#include "core/trace/thread/statistics_csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/profile/instruction_class.h"
#include "core/trace/thread/code_rows.h"
#include "core/trace/thread/corrections.h"
#include "core/trace/thread/csv_table.h"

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
    std::string start;
    try {
        start = lowerCase(trimmed(TraceFile(file).block()).substr(0, 1024));
    } catch (const InputError&) {
        return false;
    }
    if (start.starts_with('{') || start.starts_with('[')) return false;
    return start.starts_with("codeobj") || start.starts_with("\"codeobj") ||
           (start.find("vaddr") != std::string::npos &&
            start.find("hitcount") != std::string::npos);
}

Profile readStatisticsCsv(const std::filesystem::path& file) {
    CsvTable table(file, {"CodeObj"});
    const std::size_t codeObject = table.column("CodeObj");
    const std::size_t address = table.column("Vaddr");
    const std::size_t text = table.column("Instruction");
    const std::array figures{table.column("Hitcount"), table.column("Latency"),
                             table.column("Stall"), table.column("Idle")};
    const std::size_t source = table.column("Source");
    const auto count = [&](std::size_t column) { return table.number<std::uint64_t>(column); };
    ListingBuilder builder;
    std::pair<std::uint64_t, std::uint64_t> previous;
    while (table.next()) {
        const CodeRow row{
            count(codeObject),
            count(address),
            table.field(text),
            table.field(source),
            {count(figures[0]), count(figures[1]), count(figures[2]), count(figures[3])}};
        if (std::pair(row.codeObject, row.address) < previous) {
            throw InputError(table.location(),
                             "the rows must be in rocprofv3's order, by CodeObj and then Vaddr");
        }
        previous = {row.codeObject, row.address};
        try {
            builder.add(row);
        } catch (const InputError& error) {
            throw InputError(table.location(), error.cause());
        }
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
