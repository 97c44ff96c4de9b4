#include <catch2/catch.hpp>
#include <random>

#include "core/analysis/distribution.h"
#include "core/analysis/effect.h"
#include "core/analysis/heat_map.h"
#include "core/analysis/importance.h"
#include "core/analysis/levels.h"
#include "core/analysis/parallel_coordinates.h"
#include "core/analysis/samples.h"
#include "core/analysis/scatter.h"
#include "core/analysis/timeline.h"
#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

namespace {

using Rows = std::vector<Row>;

const Series& seriesNamed(const Figure& figure, const std::string& name) {
    const auto found = std::ranges::find(figure.series, name, &Series::name);
    REQUIRE(found != figure.series.end());
    return *found;
}

std::vector<double> randomTimes(std::size_t count) {
    std::mt19937 random(1);
    std::vector<double> times(count);
    for (double& time : times) time = 1 + static_cast<double>(random() % 200) / 8;
    return times;
}

}  // namespace

TEST_CASE("levels rise, and merge where there are too many") {
    CHECK(Levels(madeUpRun(), 0).axis().categories == std::vector<std::string>{"32", "64", "256"});
    const Levels merged(madeUpRun(), 0, 2);
    CHECK(merged.axis().categories == std::vector<std::string>{"32 to 64", "256"});
    CHECK(merged.of(madeUpTable({1}), 0) == 1);
}

TEST_CASE("each bar of the distribution is as high as the results that it selects") {
    const Dataset data{.table = madeUpTable(randomTimes(500)), .selection = {3}, .hidden = {0, 1}};
    const Figure figure = distributionFigure(data, {});
    double total = 0;
    for (const Box& bar : seriesNamed(figure, "Results").boxes) {
        CHECK(figure.brush(bar.area).size() == bar.area.y.high);
        total += bar.area.y.high;
    }
    CHECK(total == 498);
    CHECK(seriesNamed(figure, "Selected").boxes.at(0).area.x.contains(data.table.cost(3)));
}

TEST_CASE("importance goes to the parameter that sets the time, and none to chance") {
    std::vector<double> times(600);
    for (Row row = 0; row < times.size(); ++row) times[row] = row % 2 == 0 ? 1 : 4;
    const std::vector<Importance> shares = importances({madeUpTable(times)});
    CHECK(shares.at(0).parameter == 1);
    CHECK(shares.at(0).share == Approx(1));
    CHECK(shares.at(1).share == 0);
    CHECK(importanceFigure({madeUpTable(times)}, {}).y.categories.back() == "layout");

    CHECK(importances({madeUpTable(randomTimes(600))}).at(0).share < 0.02);
    CHECK(importances({madeUpTable({1, 2, 3})}).at(0).share == 0);
    CHECK_THAT(importanceFigure({madeUpTable({1, 2})}, {}).emptyText, Catch::Contains("at least"));
}

TEST_CASE("the effect of a value gives its quartiles and its best result") {
    const Figure figure = effectFigure({madeUpTable({4, 9, 1, NAN, 3, 7, 2})}, 1);
    CHECK_THAT(toCsv(figure), Catch::Contains("\nrows,4,1,1.75,2.5,3.25,4\n"));
    CHECK(seriesNamed(figure, "Best").marks.at(1).row == Row{5});
    CHECK(figure.brush({{0.5, 1.5}, {0, 100}}).rows() == Rows{1, 5});
}

TEST_CASE("a heat map shows the best of each pair, and tells failed from untried") {
    Run run = madeUpRun();
    run.objective = GENERATE(metric::Time, metric::Bandwidth);
    const Figure figure = heatMapFigure({madeUpTable({4, 1, NAN, 2}, run)}, 0, 1);
    std::map<Row, float> shades;
    for (const Box& cell : figure.series.front().boxes) {
        shades[figure.brush(cell.area).rows().at(0)] = cell.shade.value();
    }
    CHECK(shades == std::map<Row, float>{{0, 1.0F}, {1, 0.0F}, {3, 0.5F}});
    const std::vector<Box>& failed = seriesNamed(figure, "None correct").boxes;
    REQUIRE(failed.size() == 1);
    CHECK(figure.brush(failed.front().area).rows() == Rows{2});
}

TEST_CASE("the Pareto front holds just the results that nothing beats") {
    std::vector<double> times = randomTimes(300);
    for (Row row = 0; row < times.size(); ++row) times[row] += 3 * (4 - row % 5);
    const ResultTable table = madeUpTable(times);
    Rows expected;
    for (Row row = 0; row < table.size(); ++row) {
        bool beaten = false;
        for (Row other = 0; other < table.size(); ++other) {
            const bool asGood = times[other] <= times[row] && other % 5 <= row % 5;
            const bool equal = times[other] == times[row] && other % 5 == row % 5;
            beaten = beaten || (asGood && (!equal || other < row));
        }
        if (!beaten) expected.push_back(row);
    }
    REQUIRE(expected.size() > 2);
    const Column registers = metricColumn(table.run(), metric::Registers);
    for (const auto speed : {metric::Time, metric::Bandwidth}) {
        CHECK_THAT(paretoFronts({table}, registers, metricColumn(table.run(), speed)).at(0),
                   Catch::UnorderedEquals(expected));
    }
}

TEST_CASE("brushes on parallel axes narrow the selection") {
    Dataset data{madeUpTable({11, 12, 13, 14, 15, 16})};
    const Figure figure = parallelCoordinatesFigure(data, {.exact = true});
    CHECK(figure.x.categories == std::vector<std::string>{"block", "layout", "Time"});
    CHECK(seriesNamed(figure, "Results").segments.size() == 12);
    CHECK_THAT(toCsv(figure), Catch::StartsWith("result,block,layout,Time (ms)\n1,256,rows,11\n"));

    data.selection = figure.brush({{0.9, 1.1}, {0, 0.5}});
    CHECK(data.selection.rows() == Rows{0, 2, 4});
    CHECK(parallelCoordinatesFigure(data, {}).brush({{1.9, 2.1}, {0, 0.5}}).rows() == Rows{0, 2});
}

TEST_CASE("samples are shown with the reported time and its interval") {
    Result result = madeUpResult(0, 2);
    result.metrics[metric::TimeError] = 0.5;
    ResultTableBuilder builder(madeUpRun());
    builder.put(result);
    const Figure figure = samplesFigure(builder.snapshot(), 0, std::vector{1.75F, 2.25F});
    CHECK(seriesNamed(figure, "Samples").marks.at(1).y == 2.25);
    CHECK(seriesNamed(figure, "95% interval").boxes.at(0).area.y.low == 1.5);
    CHECK(figure.region.contains(2, 2.5));
    CHECK(samplesFigure(builder.snapshot(), 0, {}).series.empty());
}

TEST_CASE("the timeline has a lane for each worker, and merges what is too short to see") {
    std::vector<Activity> activities{{"compile 10", "compile", 0, 5},
                                     {"compile 2", "compile", 0, 10}};
    for (int step = 0; step < 10'000; ++step)
        activities.push_back({"cuda:0", "time", step * 1e-3, 2e-4});
    const Figure figure = timelineFigure(activities, {.width = 300});
    CHECK(figure.y.categories == std::vector<std::string>{"cuda:0 (20% busy)",
                                                          "compile 10 (50% busy)",
                                                          "compile 2 (100% busy)"});
    CHECK(seriesNamed(figure, "time").boxes.size() <= 100);
    const Figure zoomed = timelineFigure(activities, {.width = 300, .zoom = Region{{0, 0.0095}}});
    CHECK(seriesNamed(zoomed, "time").boxes.size() == 10);
}
