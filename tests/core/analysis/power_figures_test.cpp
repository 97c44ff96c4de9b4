#include "core/analysis/power_figures.h"

#include <rapidcheck.h>

#include <catch2/catch.hpp>

#include "core/analysis/curves.h"
#include "core/analysis/history.h"
#include "tests/support/environment.h"
#include "tests/support/profiles.h"

using namespace hone;

TEST_CASE("power is plotted under the configurations and what throttled them", "[power]") {
    const test::TempFolder folder;
    const auto database = folder.path() / "a.db";
    const Run run = test::storeRunWithReadings(database);
    const Dataset data{.table = loadResults(database, run), .selection = {1}};
    const PowerLog log = readPowerLog(database, run);

    const std::vector<Figure> figures = powerFigures(log, data, {.exact = true});
    REQUIRE(figures.size() == 3);
    const Figure& lanes = figures[0];
    CHECK(lanes.y.categories == std::vector<std::string>{"cuda:0", "power"});
    CHECK(lanes.series.at(0).boxes.size() == 2);
    const Box& selected = lanes.series.at(1).boxes.at(0);
    CHECK(selected.area.x.low == 1);
    CHECK(selected.area.x.high == 2);
    CHECK(selected.tooltip == describeRow(data.table, 1));
    REQUIRE(lanes.series.at(2).boxes.size() == 1);
    CHECK(lanes.series[2].boxes[0].area.x.low == Approx(2.005));

    CHECK(figures[1].y.unit == "W");
    CHECK(figures[1].series.at(0).marks.back().y == 300);
    CHECK(figures[1].series.at(1).segments.back().to.y == 200);
    CHECK(figures[2].y.unit == "MHz");
    CHECK_THAT(toCsv(lanes), Catch::EndsWith("cuda:0,2.995,300,1500,,,power,3\n"));

    CHECK(resultAtTime(log, data.table, 2.5, deviceOfLane(log, 0.2)) == 2);
    CHECK_FALSE(resultAtTime(log, data.table, 3.5));
    CHECK_FALSE(resultAtTime(log, data.table, 2.5, "cuda:1"));
    CHECK_THAT(powerFigures({}, data, {}).at(0).emptyText, Catch::Contains("no readings"));
}

TEST_CASE("a thinned curve keeps its peaks and its end", "[power]") {
    CHECK(rc::check([](const std::vector<std::int16_t>& values) {
        RC_PRE(!values.empty());
        std::vector<Mark> curve;
        curve.reserve(values.size());
        for (const double value : values)
            curve.push_back({static_cast<double>(curve.size()), value});
        const auto kept = thinnedCurve(curve, {0, static_cast<double>(curve.size())}, 4);
        RC_ASSERT(kept.size() <= 12U);
        RC_ASSERT(std::ranges::is_sorted(kept, {}, &Mark::x));
        RC_ASSERT(std::ranges::max(kept, {}, &Mark::y).y == std::ranges::max(values));
        RC_ASSERT(std::ranges::min(kept, {}, &Mark::y).y == std::ranges::min(values));
        RC_ASSERT(kept.back().x == curve.back().x);
    }));
}
