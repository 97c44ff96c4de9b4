#include <catch2/catch.hpp>

#include "core/analysis/roofline.h"
#include "core/analysis/suite_sheets.h"
#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

const Ceilings madeUpCeilings{
    .memoryBytesPerSecond = 100e9, .cacheBytesPerSecond = 400e9, .float64Rate = 800e9};

/// It moves 8 bytes and does `intensity` operations on each, for each of `size` elements.
SuiteResult timed(const std::string& kernel, const std::string& variant, double size,
                  float milliseconds, double intensity = 0.25) {
    return {.kernel = kernel,
            .variant = variant,
            .device = "cuda:0",
            .workload = {.size = size, .bytes = 8 * size, .flops = 8 * size * intensity},
            .checked = true,
            .samples = {milliseconds}};
}

SuiteReport reportOf(std::vector<SuiteResult> results) {
    return {
        {.devices = {{.id = "cuda:0", .ceilings = madeUpCeilings}}, .results = std::move(results)},
        {.variant = "base"}};
}

SuiteResult failed(SuiteResult result) {
    result.status = Status::Wrong;
    result.message = "c[3] is off";
    return result;
}

}  // namespace

TEST_CASE("roofs meet at their corners, and reach beyond every result") {
    const std::vector<Series> roofs =
        roofsOf(madeUpCeilings, std::array<double, 3>{0.01, NAN, 5000});
    REQUIRE(roofs.size() == 4);
    CHECK(roofs[3].labels.at(2).text == "memory 100 GB/s");
    const Mark& start = roofs[1].marks.at(0);
    CHECK(start.x < 0.01);
    CHECK(start.y == Approx(100 * start.x));
    CHECK(roofs[1].marks.at(1).x == 8);
    CHECK(roofs[1].marks.at(1).y == 800);
    CHECK(roofs[2].marks.at(0).x == 2);
    CHECK(roofs[2].marks.at(1).x > 5000);
    CHECK(roofsOf({}, {}).empty());

    Ceilings alike = madeUpCeilings;
    alike.float32Rate = 900e9;
    CHECK(roofsOf(alike, {}).back().labels.at(0).text ==
          "float32 900 GFLOP/s, float64 800 GFLOP/s");
}

TEST_CASE("a tuning run's roofline needs operations and ceilings") {
    CHECK_THAT(rooflineFigure({madeUpTable({1, 2})}, {}, madeUpCeilings).emptyText,
               Contains("'flops'"));
    ResultTableBuilder builder(madeUpRun());
    for (Row row = 0; const double milliseconds : {4, 2}) {
        Result result = madeUpResult(row++, milliseconds);
        result.metrics[metric::Throughput] = 300 / milliseconds;
        builder.put(result);
    }
    const Dataset data{builder.snapshot()};
    CHECK_THAT(rooflineFigure(data, {}, {}).emptyText, Contains("not known"));

    const Figure figure = rooflineFigure(data, {}, madeUpCeilings);
    CHECK((figure.region.x.logarithmic && figure.region.y.logarithmic));
    CHECK(figure.series.front().marks.size() == 2);
    const Mark& best = figure.series.back().marks.at(0);
    CHECK(best.row == 1);
    CHECK(best.x == 3);
    CHECK(best.y == 150);
}

TEST_CASE("a suite's roofline leaves out what fails or computes nothing") {
    const SuiteReport report =
        reportOf({timed("A", "base", 1e6, 2), timed("COPY", "base", 1e6, 1, 0),
                  failed(timed("B", "base", 1e6, 1))});
    const Figure figure = suiteRooflineFigure(report, "cuda:0");
    const Series& dots = figure.series.back();
    REQUIRE(dots.marks.size() == 1);
    CHECK(dots.marks[0].x == 0.25);
    CHECK(dots.marks[0].y == 1);
    CHECK(dots.tooltips.at(0) == "A at 1000000\nbase: 1 GFLOP/s");
    CHECK(figure.region.contains(0.25, 1));
    CHECK(figure.region.contains(8, 800));
    CHECK(suiteRooflineFigure(report, "hip:0").series.empty());
}

TEST_CASE("speed-up bars rise or fall from 1") {
    const Figure figure =
        speedUpFigure(reportOf({timed("A", "base", 10, 8), timed("A", "tuned", 10, 1),
                                timed("B", "base", 10, 1), timed("B", "tuned", 10, 2),
                                timed("C", "base", 10, 1), failed(timed("C", "tuned", 10, 1))}));
    CHECK(figure.x.categories == std::vector<std::string>{"A", "B", "C"});
    const Series& bars = figure.series.at(0);
    CHECK(bars.name == "tuned, mean 2.00");
    REQUIRE(bars.boxes.size() == 2);
    CHECK(bars.boxes[0].area.contains(0, 8));
    CHECK(bars.boxes[1].area.y.low == 0.5);
    CHECK(bars.boxes[1].area.y.high == 1);
    CHECK_THAT(toCsv(figure), Contains("B,10,tuned,0.5"));
    CHECK(speedUpFigure(reportOf({timed("A", "base", 10, 8)})).series.empty());
}

TEST_CASE("scaling follows one kernel over rising sizes") {
    const SuiteReport report = reportOf(
        {timed("A", "base", 4e6, 2), timed("A", "base", 1e5, 1), timed("B", "base", 1e6, 1)});
    const Figure figure = scalingFigure(report, "A", ScalingMeasure::Bandwidth);
    const std::vector<Mark>& marks = figure.series.at(0).marks;
    REQUIRE(marks.size() == 2);
    CHECK(marks[0].y == Approx(0.8));
    CHECK(marks[1].x == 4e6);
    CHECK(marks[1].y == Approx(16));
    CHECK(scalingFigure(report, "A", ScalingMeasure::Time).series.at(0).marks.at(1).y == 2);
    CHECK_THAT(scalingFigure(reportOf({timed("A", "base", 10, 1), timed("B", "base", 20, 1)}), "A",
                             ScalingMeasure::Time)
                   .emptyText,
               Contains("several sizes"));
}

TEST_CASE("the suite's table gives verdicts, and no figures for a failure") {
    SuiteResult unchecked = timed("A", "lambda", 1e6, 1);
    unchecked.checked = false;
    const SuiteReport report =
        reportOf({timed("A", "base", 1e6, 4), unchecked, failed(timed("A", "tuned", 1e6, 1))});
    const auto textsOf = [sheet = resultSheet(report)](std::size_t line) {
        std::vector<std::string> texts;
        for (const Sheet::Cell& cell : sheet.lines.at(line)) texts.push_back(cell.text);
        return join(texts, "|");
    };
    CHECK(textsOf(1) == "A|lambda|1000000|unchecked|1.000 ms||8.00|2.00|8%|4.00|");
    CHECK(textsOf(2) == "A|tuned|1000000|wrong|||||||c[3] is off");
    CHECK(summariseSuite(report) ==
          "3 results: 1 ok, 1 unchecked, 1 wrong. Speed-up over base, as a geometric mean: lambda "
          "4.00.");
}
