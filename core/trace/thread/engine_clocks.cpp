#include "core/trace/thread/engine_clocks.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/exchange/number_text.h"
#include "core/trace/thread/merge_traces.h"

namespace hone::att {
namespace {

/// An engine's clock against the reference clock that all engines share.
struct EngineClock {
    std::int64_t cycle = 0;
    std::int64_t tick = 0;
};

}  // namespace

std::map<int, std::int64_t> readClocks(JsonValue root, Profile& profile) {
    std::map<int, EngineClock> origins;
    double cyclesPerTick = 0;
    for (const auto field : JsonObject(root)) {
        const auto engine = field.key.starts_with("SE")
                                ? numberFromText<std::uint16_t>(field.key.substr(2))
                                : std::nullopt;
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

}  // namespace hone::att
