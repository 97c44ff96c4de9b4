#include "core/trace/thread/wave_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "core/base/parallel.h"
#include "core/exchange/number_text.h"

namespace hone::att {
namespace {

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

}  // namespace

std::vector<WaveFile> readWaveNames(JsonValue names) {
    std::vector<WaveFile> files;
    if (names.is_null()) return files;
    std::set<std::string_view> seen;
    for (const auto [engine, simds] : JsonObject(names)) {
        const std::optional<int> number = numberFromText<std::uint16_t>(engine);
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
        const std::optional<int> engine = numberFromText<std::uint16_t>(field.key);
        if (!engine) continue;
        forEachItem(field.value, [&](JsonValue row) {
            const auto [time, computeUnit, simd, slot, starts] = leadingValues<5>(row);
            events.push_back(
                {clockValue(time), *engine, smallNumber(computeUnit), bounded(starts, 1) == 1});
        });
    }
}

}  // namespace hone::att
