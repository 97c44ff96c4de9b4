#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <random>
#include <set>

#include "core/trace/timeline/importers.h"
#include "core/trace/timeline/timeline_figure.h"

using namespace hone;

namespace {

std::vector<Track> allTracks(const Timeline& timeline) {
    std::vector<Track> tracks;
    for (int lane = 0; lane < std::ssize(timeline.lanes()); ++lane) {
        for (int depth = 0; depth < timeline.lanes()[lane].depth; ++depth)
            tracks.push_back({lane, depth});
    }
    return tracks;
}

/// Bursts and pauses of many sizes, in no order.
std::vector<TraceEvent> scatteredEvents(unsigned seed, int count) {
    std::mt19937_64 random(seed);
    const auto anySize = [&](int bits) {
        return static_cast<std::int64_t>(random() % (1ULL << random() % bits));
    };
    std::vector<TraceEvent> events;
    for (std::int64_t time = 0; std::ssize(events) < count; time += anySize(24))
        events.push_back({time, time + anySize(24)});
    std::ranges::shuffle(events, random);
    return events;
}

std::shared_ptr<const Timeline> timelineOf(const std::vector<TraceEvent>& events) {
    TimelineBuilder builder;
    for (const TraceEvent& event : events)
        builder.add(builder.lane(LaneKind::Kernel, "GPU", "stream"), "k", event);
    return builder.finish("", "");
}

std::size_t boxCount(const Figure& figure) {
    std::size_t count = 0;
    for (const Series& series : figure.series) count += series.boxes.size();
    return count;
}

}  // namespace

TEST_CASE("an external sort agrees with std::sort, however small its batches") {
    CHECK(rc::check([](std::vector<int> numbers) {
        ExternalSort<int> sort(sizeof(int) * *rc::gen::inRange(1, 20));
        for (const int number : numbers) sort.add(number);
        std::vector<int> drained;
        sort.drain([&](int number) { drained.push_back(number); });
        std::ranges::sort(numbers);
        RC_ASSERT(drained == numbers);
    }));
    ExternalSort<int> sort(sizeof(int) * 7000);
    for (int at = 0; at < 30'000; ++at) sort.add(at * 7919 % 30'000);
    int inPlace = 0;
    sort.drain([&](int number) { inPlace += number == inPlace ? 1 : 0; });
    CHECK(inPlace == 30'000);
}

TEST_CASE("every level of detail accounts for every event") {
    CHECK(rc::check([](unsigned seed) {
        auto events = scatteredEvents(seed, *rc::gen::inRange(1, 600));
        const auto timeline = timelineOf(events);
        const TimelineSummary& summary = timeline->summary();
        for (const int level : {0, 1, 3, 6, 9, 12, 20, coarsestLevel}) {
            WorkTotal seen;
            for (const auto& pieces :
                 timeline->pieces(allTracks(*timeline), level, 0, summary.length)) {
                RC_ASSERT(std::ranges::is_sorted(pieces, {}, &Piece::start));
                for (const Piece& piece : pieces)
                    seen = {seen.count + piece.count, seen.nanoseconds + piece.busy};
            }
            RC_ASSERT(seen == summary.kernels);
        }
        std::ranges::sort(events, {}, &TraceEvent::start);
        std::int64_t until = 0;
        std::int64_t idle = 0;
        for (const TraceEvent& event : events) {
            if (event.start > until) idle += event.start - until;
            until = std::max(until, event.end);
        }
        RC_ASSERT(summary.idle == idle);
        RC_ASSERT(summary.busy == until - idle);
    }));
}

TEST_CASE("a stretch of time has exactly the events that touch it") {
    std::vector<TraceEvent> events = scatteredEvents(1, 5000);
    // More than a lane is deep, so some overlap in its last track.
    for (int at = 0; at < 100; ++at) events.push_back({at, 900'000'000 - 1'000'000 * at});
    const auto timeline = timelineOf(events);
    CHECK(timeline->lanes().front().depth == deepestLane);
    CHECK(rc::check([&] {
        const auto from =
            *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, timeline->summary().length));
        const std::int64_t to = from + (1LL << *rc::gen::inRange(0, 28));
        std::multiset<std::pair<std::int64_t, std::int64_t>> expected;
        std::multiset<std::pair<std::int64_t, std::int64_t>> found;
        for (const TraceEvent& event : events) {
            if (event.start <= to && event.end >= from) expected.emplace(event.start, event.end);
        }
        for (const auto& pieces : timeline->pieces(allTracks(*timeline), 0, from, to)) {
            for (const Piece& piece : pieces) found.emplace(piece.start, piece.end());
        }
        RC_ASSERT(found == expected);
    }));
}

TEST_CASE("a figure has as many boxes as its pixels allow, and names events once they are wide") {
    TimelineBuilder builder;
    const auto power = builder.lane(LaneKind::Counter, "GPU", "Power (W)");
    for (std::int64_t at = 0; at < 50'000; ++at) {
        builder.add(builder.lane(LaneKind::Kernel, "GPU", "stream"), "k" + std::to_string(at),
                    {1000 * at, 1000 * at + 500});
        builder.addSample(power, 1000 * at, at == 31'234 ? 700 : 100);
    }
    for (int thread = 0; thread < 100; ++thread)
        builder.add(builder.lane(LaneKind::Span, "CPU", std::to_string(thread)), "s", {0, 1});
    const auto timeline = builder.finish("", "");
    const auto tooltips = [](const Figure& figure) {
        std::string all;
        for (const Series& series : figure.series) {
            for (const Box& box : series.boxes) all += box.tooltip + "|";
        }
        return all;
    };

    for (int halvings = 0; halvings < 20; ++halvings) {
        const std::size_t boxes =
            boxCount(traceFigure(*timeline, {.zoom = Region{{0, 50.0 / (1 << halvings)}}}));
        CHECK((boxes > 0 && boxes < 800));
    }
    CHECK_THAT(tooltips(traceFigure(*timeline, {})), Catch::Contains("from 100 to 700"));
    const Viewport close{.zoom = Region{{40.0001, 40.0014}}};
    const Figure figure = traceFigure(*timeline, close, {.highlighted = "k40001"});
    CHECK_THAT(tooltips(figure), Catch::StartsWith("k40000\n500 ns|"));
    REQUIRE(figure.series.back().boxes.size() == 1);
    CHECK(figure.series.back().boxes[0].text == "k40001");

    // Power stays beneath the lanes as they scroll.
    const auto titles =
        traceFigure(*timeline, close, {.firstRow = lastFirstRow(*timeline, close, {})})
            .y.categories;
    const auto powerRow = std::ranges::find(titles, "GPU · Power (W)");
    CHECK(std::find(powerRow, titles.end(), "CPU · 99") != titles.end());
    CHECK(std::ranges::count(titles, "GPU · stream") == 0);
}

TEST_CASE("the breakdown stays exact among more names than are remembered") {
    TimelineBuilder builder;
    const auto lane = builder.lane(LaneKind::Kernel, "GPU", "stream");
    constexpr std::int64_t names = mostBreakdownLines + 9;
    for (std::int64_t at = 0; at < names; ++at) {
        builder.add(lane, "k" + std::to_string(at), {0, 10 + at});
        if (at % 20'000 == 10'000) builder.add(lane, "hot", {0, at * 100});
    }
    const auto timeline = builder.finish("", "");
    const std::vector<BreakdownLine> lines = timeline->breakdown();
    REQUIRE(lines.size() == mostBreakdownLines + 1);
    CHECK(std::tuple(lines[0].name, lines[0].count, lines[0].total, lines[0].least,
                     lines[0].most) == std::tuple("hot", 3, 9'000'000, 1'000'000, 5'000'000));
    const auto rest = std::ranges::find(lines, "(10 other names)", &BreakdownLine::name);
    REQUIRE(rest != lines.end());
    CHECK(rest->total == 145);
}

TEST_CASE("microseconds become exact nanoseconds") {
    CHECK(parseMicroseconds("1712195495505582.988") == 1'712'195'495'505'582'988);
    CHECK(parseMicroseconds("1.7121954955055829e+15") == 1'712'195'495'505'582'900);
    CHECK(parseMicroseconds("4.9279999999") == 4928);
    CHECK(parseMicroseconds("25E-3") == 25);
    CHECK(parseMicroseconds("1e-9") == 0);
    CHECK(parseMicroseconds("-2") == -2000);
    for (const char* text : {"", "-", "x", "1,5", "1e", "NaN", "1e30", "9223372036854775"})
        CHECK_FALSE(parseMicroseconds(text));
    CHECK(rc::check([](std::uint64_t bits) {
        const auto time = static_cast<std::int64_t>(bits >> 3);
        RC_ASSERT(parseMicroseconds(std::to_string(time / 1000) + "." +
                                    std::to_string(1000 + time % 1000).substr(1)) == time);
    }));
}
