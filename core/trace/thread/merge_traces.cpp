#include "core/trace/thread/merge_traces.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/profile/breakdown.h"
#include "core/profile/wave_blobs.h"

namespace hone::att {
namespace {

using Code = std::span<const Instruction>;

Code codeOf(const Listing& listing, std::uint32_t function) {
    return {std::ranges::lower_bound(listing.instructions, function, {}, &Instruction::function),
            std::ranges::upper_bound(listing.instructions, function, {}, &Instruction::function)};
}

/// Where each function starts in a listing, by its name and code.
using FunctionStarts = std::map<Hash, std::size_t>;

Hash identityOf(const Listing& listing, std::uint32_t function) {
    std::string text = listing.functions[function];
    for (const Instruction& one : codeOf(listing, function))
        text += fmt::format("\n{} {}", one.address, one.text);
    return hashBytes(text);
}

/// Returns the position in `all` of each instruction of `more`.
std::vector<std::uint32_t> addListing(Listing& all, FunctionStarts& starts, const Listing& more) {
    std::vector<std::uint32_t> positions;
    for (std::uint32_t function = 0; function < more.functions.size(); ++function) {
        const auto [start, isNew] =
            starts.try_emplace(identityOf(more, function), all.instructions.size());
        std::size_t at = start->second;
        if (isNew) all.functions.push_back(more.functions[function]);
        for (const Instruction& one : codeOf(more, function)) {
            if (!isNew) {
                Instruction& sum = all.instructions[at];
                sum.raw += one.raw;
                sum.executions += one.executions;
                std::ranges::transform(sum.costs, one.costs, sum.costs.begin(), std::plus());
                if (sum.caveat.empty()) sum.caveat = one.caveat;
            } else {
                all.instructions.emplace_back(one).function = all.functions.size() - 1;
            }
            positions.push_back(at++);
        }
    }
    return positions;
}

void addWaves(Waves& all, Waves more, std::span<const std::uint32_t> positions) {
    std::int64_t end = all.occupancy.empty() ? 0 : all.occupancy.back().time;
    for (const Wave& wave : all.traced) end = std::max(end, wave.end);
    // One dispatch lasts under half of what a database holds.
    if (end > mostCycles / 2) throw InputError("its dispatches last too long to be put in a row");
    std::int64_t begin = more.occupancy.empty() ? INT64_MAX : more.occupancy.front().time;
    for (const Wave& wave : more.traced) begin = std::min(begin, wave.begin);
    for (Wave& wave : more.traced) {
        shiftWave(wave, end - begin);
        for (Execution& one : wave.executions) one.instruction = positions[one.instruction];
        for (Wait& wait : wave.waits) {
            wait.instruction = positions[wait.instruction];
            for (std::uint32_t& awaited : wait.awaited) awaited = positions[awaited];
        }
        all.traced.push_back(std::move(wave));
    }
    for (const WaveEvent& event : more.occupancy)
        all.occupancy.emplace_back(event).time += end - begin;
}

}  // namespace

void shiftWave(Wave& wave, std::int64_t cycles) {
    wave.begin += cycles;
    wave.end += cycles;
    for (Execution& execution : wave.executions) execution.time += cycles;
}

Profile mergeTraces(std::vector<Profile> dispatches) {
    Profile all = std::move(dispatches.front());
    if (dispatches.size() == 1) return all;
    FunctionStarts starts;
    for (std::uint32_t function = 0; function < all.listing.functions.size(); ++function) {
        starts.try_emplace(identityOf(all.listing, function),
                           codeOf(all.listing, function).data() - all.listing.instructions.data());
    }
    std::vector<std::string> origins{all.origin};
    for (Profile& more : std::span(dispatches).subspan(1)) {
        origins.push_back(more.origin);
        addWaves(all.waves, std::move(more.waves), addListing(all.listing, starts, more.listing));
        for (SourceFile& source : more.sources) {
            if (std::ranges::find(all.sources, source.path, &SourceFile::path) == all.sources.end())
                all.sources.push_back(std::move(source));
        }
        for (std::string& note : more.notes) {
            if (std::ranges::find(all.notes, note) == all.notes.end())
                all.notes.push_back(std::move(note));
        }
    }
    all.notes.insert(all.notes.begin(),
                     fmt::format("This adds up {} dispatches, with no time between them. Open "
                                 "one to see it alone: {}.",
                                 origins.size(), join(origins, ", ")));
    return all;
}

}  // namespace hone::att
