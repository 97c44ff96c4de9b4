#include "core/trace/thread/decoded_folder.h"

#include <climits>
#include <set>

#include "core/profile/breakdown.h"
#include "core/trace/thread/code_rows.h"
#include "core/trace/thread/corrections.h"
#include "core/trace/thread/engine_clocks.h"
#include "core/trace/thread/wave_files.h"

namespace hone::att {
namespace {

LinePositions readCode(JsonValue root, Listing& listing) {
    constexpr std::size_t traceColumns = 10;
    ListingBuilder builder;
    LinePositions positions;
    bool hasSamples = false;
    forEachItem(root["code"], [&](JsonValue row) {
        const auto values = leadingValues<traceColumns>(row);
        const auto figure = [&](std::size_t at) -> std::uint64_t { return bounded(values.at(at)); };
        hasSamples |= JsonArray(row).size() > traceColumns;
        if (builder.add({std::uint64_t(values[4]),
                         std::uint64_t(values[5]),
                         std::string_view(values[0]),
                         values[3].is_null() ? "" : std::string_view(values[3]),
                         {figure(6), figure(7), figure(8), figure(9)}}))
            positions[bounded(values[2])] = builder.listing().instructions.size() - 1;
    });
    listing = std::move(builder.listing());
    if (hasSamples && rawTotals(listing).hits == 0)
        throw InputError("it holds PC samples, and Hone reads thread traces (rocprofv3 --att)");
    return positions;
}

/// Each level of objects is a part of a path, and each leaf names that file's copy.
void readSnapshots(JsonValue node, const std::filesystem::path& path, const TraceFolder& folder,
                   std::set<std::string_view>& seen, std::vector<SourceFile>& sources) {
    if (path.native().size() > PATH_MAX) throw InputError("it names a path that is too long");
    if (node.is_object()) {
        for (const auto [part, child] : JsonObject(node))
            readSnapshots(child, path / part, folder, seen, sources);
    } else if (!node.is_null()) {
        const auto copy = std::string_view(node);
        if (folder.has(copy) && seen.insert(copy).second)
            sources.push_back({path.string(), folder.text(copy)});
    }
}

/// Recomputes AMD's figures from the waves, and derives the costs from whichever covers more.
void reconcile(Profile& profile) {
    Listing& listing = profile.listing;
    std::vector<Tally> tallies;
    if (!profile.waves.traced.empty()) {
        tallies = tallyWaves(listing, profile.waves.traced);
        RawCycles recomputed;
        std::size_t differing = 0;
        for (std::size_t at = 0; at < tallies.size(); ++at) {
            recomputed += tallies[at].raw;
            if (tallies[at].raw != listing.instructions[at].raw) ++differing;
        }
        const bool wavesAreComplete = recomputed.hits >= rawTotals(listing).hits;
        const std::string head = "Hits, latency, stall and idle, recomputed from the wave files,";
        profile.notes.push_back(
            differing == 0
                ? fmt::format("{} equal AMD's in all {} rows.", head, tallies.size())
                : fmt::format("{} differ from AMD's in {} of {} rows. {}", head, differing,
                              tallies.size(),
                              wavesAreComplete ? "The recomputed ones are shown."
                                               : "Waves are missing, so AMD's are shown."));
        if (!wavesAreComplete) tallies.clear();
        for (std::size_t at = 0; at < tallies.size(); ++at)
            listing.instructions[at].raw = tallies[at].raw;
        joinBarrierRecords(listing, profile.waves.traced);
    }
    for (std::string& note : deriveCosts(listing, tallies))
        profile.notes.push_back(std::move(note));
}

}  // namespace

Profile readDecodedFolder(const std::filesystem::path& folder) {
    TraceFolder files(folder);
    Profile profile;
    std::vector<WaveFile> waveFiles;
    files.read("filenames.json", [&](JsonValue root) {
        profile.deviceName = fmt::format("gfx{}", bounded(root["gfxip"]));
        waveFiles = readWaveNames(root["wave_filenames"]);
    });
    LinePositions positions;
    files.read("code.json", [&](JsonValue root) { positions = readCode(root, profile.listing); });
    readWaves(folder, waveFiles, positions, profile);
    reconcile(profile);

    const auto readIfPresent = [&](std::string_view name, const auto& use) {
        if (files.has(name)) files.read(name, use);
    };
    readIfPresent("occupancy.json",
                  [&](JsonValue root) { readOccupancy(root, profile.waves.occupancy); });
    std::map<int, std::int64_t> offsets;
    readIfPresent("realtime.json", [&](JsonValue root) { offsets = readClocks(root, profile); });
    alignEngines(offsets, profile);
    readIfPresent("snapshots.json", [&](JsonValue root) {
        std::set<std::string_view> seen;
        readSnapshots(root, {}, files, seen, profile.sources);
    });
    return profile;
}

}  // namespace hone::att
