#include "core/trace/thread/decoded_folder.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cmath>
#include <set>
#include <unordered_map>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/profile/breakdown.h"
#include "core/profile/wave_blobs.h"
#include "core/trace/thread/code_rows.h"
#include "core/trace/thread/corrections.h"
#include "core/trace/thread/merge_traces.h"
#include "core/trace/thread/trace_text.h"

namespace hone::att {
namespace {

using JsonValue = simdjson::dom::element;
using JsonArray = simdjson::dom::array;
using JsonObject = simdjson::dom::object;

/// The only way to a trace's files. Their names come from the trace, so none may lead out of it.
class TraceFolder {
public:
    explicit TraceFolder(const std::filesystem::path& folder) : m_folder(folder) {}

    [[nodiscard]] bool has(std::string_view name) const {
        std::error_code ignored;
        return exists(pathOf(name), ignored);
    }

    [[nodiscard]] std::string text(std::string_view name) const { return readText(pathOf(name)); }

    /// Hands a file's JSON to `use`, and names the file in whatever goes wrong.
    template <class Use>
    void read(std::string_view name, const Use& use) {
        const Location location{(m_folder / name).string()};
        const std::string content = text(name);
        const std::string_view visible = trimmed(content);
        if (visible.empty()) throw InputError(location, "this file is empty");
        JsonValue root;
        if (m_parser.parse(content).get(root) != simdjson::SUCCESS) {
            throw InputError(location, visible.starts_with('{')
                                           ? "it is cut off or damaged: its JSON is not valid"
                                           : "it is not JSON");
        }
        try {
            use(root);
        } catch (const simdjson::simdjson_error& error) {
            throw InputError(
                location, fmt::format("this is not what rocprofv3 writes there: {}", error.what()));
        } catch (const InputError& error) {
            if (!error.location().file.empty()) throw;
            throw InputError(location, error.cause());
        }
    }

private:
    [[nodiscard]] std::filesystem::path pathOf(std::string_view name) const {
        std::filesystem::path path = m_folder / name;
        std::error_code error;
        // The decoder writes plain names. Only a link can take one of those elsewhere.
        if (name.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos ||
            name == ".." ||
            (is_symlink(path, error) &&
             !equivalent(canonical(path, error).parent_path(), m_folder, error))) {
            throw InputError({m_folder.string()},
                             fmt::format("{:?} leads outside the trace's folder", name));
        }
        return path;
    }

    std::filesystem::path m_folder;
    simdjson::dom::parser m_parser;
};

std::int64_t bounded(JsonValue value, std::int64_t most = mostCycles) {
    const auto number = static_cast<std::int64_t>(value);
    if (number < 0 || number > most)
        throw InputError(
            fmt::format("it holds {} where a number from 0 to {} belongs", number, most));
    return number;
}

/// Leaves room to align engines and to put dispatches in a row.
std::int64_t clockValue(JsonValue value) {
    return bounded(value, mostCycles >> 4);
}

int smallNumber(JsonValue value) {
    return static_cast<int>(bounded(value, UINT16_MAX));
}

/// The decoder writes null for an empty array.
template <class Visit>
void forEachItem(JsonValue list, const Visit& visit) {
    if (list.is_null()) return;
    for (const JsonValue item : JsonArray(list)) visit(item);
}

/// The first values of an array, to which newer decoders append.
template <std::size_t Count>
std::array<JsonValue, Count> leadingValues(JsonValue row) {
    std::array<JsonValue, Count> values;
    std::size_t filled = 0;
    for (const JsonValue value : JsonArray(row)) {
        values[filled] = value;
        if (++filled == Count) return values;
    }
    throw InputError(fmt::format("a row has {} values instead of {}", filled, Count));
}

std::optional<int> engineNumber(std::string_view key) {
    std::uint16_t number = 0;
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), number);
    if (error != std::errc() || end != key.data() + key.size()) return {};
    return number;
}

/// From the line numbers that wave files use to positions in the listing.
using LinePositions = std::unordered_map<std::int64_t, std::uint32_t>;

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

struct WaveFile {
    int engine = 0;
    std::string name;
};

std::vector<WaveFile> readWaveNames(JsonValue names) {
    std::vector<WaveFile> files;
    if (names.is_null()) return files;
    std::set<std::string_view> seen;
    for (const auto [engine, simds] : JsonObject(names)) {
        const std::optional<int> number = engineNumber(engine);
        if (!number) throw InputError(fmt::format("{:?} is not a shader engine", engine));
        for (const auto simd : JsonObject(simds)) {
            for (const auto slot : JsonObject(simd.value)) {
                for (const auto wave : JsonObject(slot.value)) {
                    const auto name = std::string_view(leadingValues<1>(wave.value)[0]);
                    if (!seen.insert(name).second)
                        throw InputError(fmt::format("it names {:?} twice", name));
                    files.push_back({*number, std::string(name)});
                }
            }
        }
    }
    return files;
}

/// Returns how many records the decoder could not match to code.
std::size_t readWave(JsonObject json, const LinePositions& positions, Wave& wave) {
    wave.computeUnit = smallNumber(json["cu"]);
    wave.simd = smallNumber(json["simd"]);
    wave.slot = smallNumber(json["slot"]);
    wave.begin = clockValue(json["begin"]);
    wave.end = std::max(wave.begin, clockValue(json["end"]));
    const auto positionOf = [&](JsonValue line) -> std::optional<std::uint32_t> {
        const auto found = positions.find(bounded(line));
        if (found != positions.end()) return found->second;
        if (bounded(line) == 0) return {};
        throw InputError(fmt::format("it refers to line {}, which code.json lacks", bounded(line)));
    };
    std::size_t unmatched = 0;
    const JsonValue records = json["instructions"];
    if (records.is_array()) wave.executions.reserve(JsonArray(records).size());
    forEachItem(records, [&](JsonValue row) {
        const auto [time, category, stall, duration, line] = leadingValues<5>(row);
        if (const auto position = positionOf(line)) {
            wave.executions.push_back({clockValue(time), *position,
                                       static_cast<std::uint32_t>(bounded(stall, INT32_MAX)),
                                       static_cast<std::uint32_t>(bounded(duration, INT32_MAX))});
        } else {
            ++unmatched;
        }
    });
    const JsonValue timeline = json["timeline"];
    if (timeline.is_array()) wave.states.reserve(JsonArray(timeline).size());
    forEachItem(timeline, [&](JsonValue row) {
        const auto [state, cycles] = leadingValues<2>(row);
        wave.states.push_back({static_cast<WaveState>(bounded(state, waveStateNames.size() - 1)),
                               bounded(cycles, INT32_MAX)});
    });
    // A wait in a loop is listed for each turn.
    std::set<std::pair<std::uint32_t, std::vector<std::uint32_t>>> seen;
    forEachItem(json["waitcnt"], [&](JsonValue row) {
        const auto [line, operations] = leadingValues<2>(row);
        std::vector<std::uint32_t> awaited;
        forEachItem(operations, [&](JsonValue operation) {
            if (const auto position = positionOf(leadingValues<1>(operation)[0]))
                awaited.push_back(*position);
        });
        const auto position = positionOf(line);
        if (position && seen.emplace(*position, awaited).second)
            wave.waits.push_back({*position, std::move(awaited)});
    });
    return unmatched;
}

void readWaves(const std::filesystem::path& path, std::span<const WaveFile> files,
               const LinePositions& positions, Profile& profile) {
    std::vector<Wave>& waves = profile.waves.traced;
    waves.resize(files.size());
    std::atomic<std::size_t> unmatched = 0;
    parallelFor(files.size(), 4, [&](std::size_t first, std::size_t last) {
        TraceFolder folder(path);
        for (std::size_t at = first; at < last; ++at) {
            waves[at].engine = files[at].engine;
            folder.read(files[at].name, [&](JsonValue root) {
                unmatched += readWave(root["wave"], positions, waves[at]);
            });
        }
    });
    std::ranges::sort(waves, {}, [](const Wave& wave) {
        return std::tie(wave.engine, wave.computeUnit, wave.simd, wave.slot, wave.begin);
    });
    if (unmatched > 0) {
        profile.notes.push_back(fmt::format(
            "The decoder could not match {} records to the code; their time counts as idle.",
            unmatched.load()));
    }
}

void readOccupancy(JsonValue root, std::vector<WaveEvent>& events) {
    for (const auto field : JsonObject(root)) {
        const std::optional<int> engine = engineNumber(field.key);
        if (!engine) continue;
        forEachItem(field.value, [&](JsonValue row) {
            const auto [time, computeUnit, simd, slot, starts] = leadingValues<5>(row);
            events.push_back(
                {clockValue(time), *engine, smallNumber(computeUnit), bounded(starts, 1) == 1});
        });
    }
}

/// An engine's clock against the reference clock that all engines share.
struct EngineClock {
    std::int64_t cycle = 0;
    std::int64_t tick = 0;
};

/// Returns the cycles to add to each engine's times, and sets the clock's metric.
std::map<int, std::int64_t> readClocks(JsonValue root, Profile& profile) {
    std::map<int, EngineClock> origins;
    double cyclesPerTick = 0;
    for (const auto field : JsonObject(root)) {
        const auto engine =
            field.key.starts_with("SE") ? engineNumber(field.key.substr(2)) : std::nullopt;
        if (!engine) continue;
        forEachItem(field.value, [&](JsonValue pair) {
            const auto [cycle, tick] = leadingValues<2>(pair);
            const EngineClock now{clockValue(cycle), bounded(tick, INT64_MAX)};
            const EngineClock& first = origins.try_emplace(*engine, now).first->second;
            if (now.tick > first.tick && now.cycle > first.cycle)
                cyclesPerTick = double(now.cycle - first.cycle) / double(now.tick - first.tick);
        });
    }
    double hertz = 0;
    if (root["metadata"]["frequency"].get(hertz) == simdjson::SUCCESS && hertz * cyclesPerTick > 0)
        profile.metrics["clock_mhz"] = hertz * cyclesPerTick / 1e6;
    std::map<int, std::int64_t> offsets;
    std::int64_t least = INT64_MAX;
    for (const auto& [engine, origin] : origins) {
        const double late = double(origin.tick - origins.begin()->second.tick) * cyclesPerTick;
        if (std::abs(late) > mostCycles >> 4) throw InputError("its engines' clocks don't agree");
        least = std::min(least, offsets[engine] = std::llround(late) - origin.cycle);
    }
    for (auto& [engine, offset] : offsets) offset -= least;
    return offsets;
}

void alignEngines(const std::map<int, std::int64_t>& offsets, Profile& profile) {
    std::set<int> engines;
    const auto offsetOf = [&](int engine) {
        engines.insert(engine);
        const auto found = offsets.find(engine);
        return found != offsets.end() ? found->second : 0;
    };
    for (Wave& wave : profile.waves.traced) shiftWave(wave, offsetOf(wave.engine));
    for (WaveEvent& event : profile.waves.occupancy) event.time += offsetOf(event.engine);
    std::ranges::stable_sort(profile.waves.occupancy, {}, &WaveEvent::time);
    if (engines.size() > 1 &&
        !std::ranges::all_of(engines, [&](int engine) { return offsets.contains(engine); })) {
        profile.notes.emplace_back(
            "Without their clocks in realtime.json, shader engines may be thousands of cycles out "
            "of step.");
    }
}

/// Each level of objects is a part of a path, and each leaf names that file's copy.
void readSnapshots(JsonValue node, const std::filesystem::path& path, const TraceFolder& folder,
                   std::set<std::string_view>& seen, std::vector<SourceFile>& sources) {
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
