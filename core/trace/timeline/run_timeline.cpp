#include "core/trace/timeline/run_timeline.h"

#include <fmt/core.h>

#include <cmath>

#include "core/store/store.h"
#include "core/trace/timeline/timeline_builder.h"

namespace hone {
namespace {

std::int64_t wholeNanoseconds(double seconds) {
    return std::llround(seconds * 1e9);
}

void addOperations(const Store& store, const Run& run, TimelineBuilder& builder) {
    for (const auto& [device, operations] : store.operations(run)) {
        for (const Operation& each : operations) {
            const std::int64_t start = wholeNanoseconds(each.start);
            builder.add(
                builder.lane(each.isCopy ? LaneKind::Copy : LaneKind::Kernel, device, ""),
                each.name,
                {start, start + wholeNanoseconds(each.seconds), each.bytes,
                 static_cast<std::int64_t>(each.launches), wholeNanoseconds(each.busySeconds)});
        }
    }
}

void addReadings(const Store& store, const Run& run, TimelineBuilder& builder) {
    for (const auto& [device, readings] : store.readings(run)) {
        for (const auto& [name, value] : {std::pair("Power (W)", &Reading::watts),
                                          {"Clock (MHz)", &Reading::clockMhz},
                                          {"Temperature (°C)", &Reading::celsius}}) {
            const auto lane = builder.lane(LaneKind::Counter, device, name);
            for (const Reading& reading : readings)
                builder.addSample(lane, wholeNanoseconds(reading.seconds), reading.*value);
        }
    }
}

/// A span for each trial, and one for each of its phases.
void addTrials(const Store& store, const Run& run, TimelineBuilder& builder) {
    std::vector<Activity> phases = store.activities(run);
    std::erase_if(phases, [](const Activity& activity) { return activity.result == 0; });
    std::ranges::sort(phases, [](const Activity& one, const Activity& other) {
        return std::tie(one.worker, one.start) < std::tie(other.worker, other.start);
    });
    struct Trial {
        TimelineBuilder::LaneId lane;
        TraceEvent time;
    };
    std::multimap<std::int64_t, Trial> trials;
    const Activity* previous = nullptr;
    Trial* trial = nullptr;
    for (const Activity& phase : phases) {
        TraceEvent time{wholeNanoseconds(phase.start),
                        wholeNanoseconds(phase.start + phase.seconds)};
        const bool follows = previous != nullptr && previous->worker == phase.worker;
        // Rounding, and the clocks of two processes, must not make neighbours overlap.
        if (follows) time.start = std::min(std::max(time.start, trial->time.end), time.end);
        if (!follows || previous->result != phase.result || previous->kind == "final round" ||
            phase.kind == "final round") {
            const auto lane = builder.lane(LaneKind::Span, phase.worker, "configuration");
            trial = &trials.insert({phase.result, {lane, time}})->second;
        }
        trial->time.end = time.end;
        builder.add(builder.lane(LaneKind::Span, phase.worker, "phase"), phase.kind, time);
        previous = &phase;
    }
    store.forEachResult(run, [&](const Result& result) {
        const auto [first, last] = trials.equal_range(result.id);
        for (auto each = first; each != last; ++each) {
            builder.add(each->second.lane, describe(run.parameters, result.configuration),
                        each->second.time);
        }
    });
}

}  // namespace

std::shared_ptr<const Timeline> timelineOfRun(const std::filesystem::path& database,
                                              const Run& run) {
    const Store store(database);
    TimelineBuilder builder;
    addOperations(store, run, builder);
    addReadings(store, run, builder);
    addTrials(store, run, builder);
    return builder.finish(fmt::format("run {}", run.id), "Hone run");
}

}  // namespace hone
