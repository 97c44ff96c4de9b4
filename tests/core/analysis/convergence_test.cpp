#include "core/analysis/convergence.h"

#include <catch2/catch.hpp>
#include <cmath>
#include <numeric>

#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

namespace {

using Coordinates = std::vector<std::pair<double, double>>;

Coordinates coordinatesOf(const Series& series) {
    Coordinates coordinates;
    for (const Mark& mark : series.marks) coordinates.emplace_back(mark.x, mark.y);
    return coordinates;
}

Figure byOrder(const Dataset& data, const Viewport& viewport = {}) {
    return convergenceFigure(data, viewport, orderColumn());
}

}  // namespace

TEST_CASE("the best so far steps down at each record and runs to the last result") {
    const Figure figure = byOrder({madeUpTable({5, 7, NAN, 2, 3})});
    REQUIRE(figure.series.size() == 2);
    CHECK(coordinatesOf(figure.series[0]) == Coordinates{{1, 5}, {2, 7}, {4, 2}, {5, 3}});
    CHECK(coordinatesOf(figure.series[1]) == Coordinates{{1, 5}, {4, 2}, {5, 2}});
    CHECK(figure.y.unit == "ms");
}

TEST_CASE("each problem has its own best so far") {
    Run run = madeUpRun();
    run.parameters[1].changesProblem = true;
    const Figure figure = byOrder({madeUpTable({1, 9, 2, 8}, run)});
    REQUIRE(figure.series.size() == 3);
    CHECK(coordinatesOf(figure.series[1]) == Coordinates{{1, 1}, {4, 1}});
    CHECK(coordinatesOf(figure.series[2]) == Coordinates{{2, 9}, {4, 8}});
}

TEST_CASE("an empty plot says why") {
    CHECK_THAT(byOrder({}).emptyText, Catch::Contains("appear here"));
    const Figure failed = byOrder({madeUpTable({NAN})});
    CHECK(failed.series.empty());
    CHECK_THAT(failed.emptyText, Catch::Contains("No configuration has been correct"));
}

TEST_CASE("a scale holds its values, and is logarithmic only where they vary widely") {
    CHECK_FALSE(Extent(std::vector{1.0, 3.0}).scale(true).logarithmic);
    CHECK_FALSE(Extent(std::vector{0.0, 300.0}).scale(true).logarithmic);
    const Scale wide = Extent(std::vector<double>{1, NAN, 100}).scale(true);
    CHECK(wide.logarithmic);
    CHECK(wide.fraction(10) == Approx(0.5));
    CHECK(Extent(std::vector{4.0}).scale(true).fraction(4) == Approx(0.5));
}

TEST_CASE("many results are counted in a grid, with the leader and the selection exact") {
    std::vector<double> times(50'000);
    for (std::size_t row = 0; row < times.size(); ++row) times[row] = 2 + std::sin(row);
    times[31'234] = 0.5;
    const Dataset data{madeUpTable(times), {17}};

    const Figure figure = byOrder(data);
    const Series& all = figure.series.front();
    REQUIRE(all.density);
    CHECK(std::reduce(all.density->counts.begin(), all.density->counts.end()) == times.size());
    CHECK(all.marks.front().row == Row{31'234});
    CHECK(all.density->examples.at(all.density->cellAt(31'235, 0.5).value()) == 31'234);
    CHECK(coordinatesOf(figure.series.back()) == Coordinates{{18, times[17]}});
    CHECK(figure.brush({{0, 1e9}, {0, 0.9}}).rows() == std::vector<Row>{31'234});

    const Figure zoomed = byOrder(data, {.zoom = Region{{100.5, 200.5}, {0, 9}}});
    CHECK_FALSE(zoomed.series.front().density);
    CHECK(zoomed.series.front().marks.size() == 100);
    CHECK(byOrder(data, {.exact = true}).series.front().marks.size() == times.size());
}

TEST_CASE("a figure's CSV has units, and quotes a user's label") {
    Run run = madeUpRun();
    run.metrics[metric::Time].label = "Time, \"cold\"";
    CHECK(toCsv(byOrder({madeUpTable({1.5, 2}, run)})) ==
          "series,Configurations tried,\"Time, \"\"cold\"\" (ms)\",result\n"
          "Results,1,1.5,1\nResults,2,2,2\nBest so far,1,1.5,\nBest so far,2,1.5,\n");
}
