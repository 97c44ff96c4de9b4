#include "core/analysis/error_plot.h"

#include <catch2/catch.hpp>

#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

namespace {

struct Timed {
    double milliseconds;
    double error;
    bool overLimit = false;
};

Dataset withErrors(const std::vector<Timed>& results, const std::string& uuid = "") {
    Run run = madeUpRun();
    run.uuid = run.device = uuid;
    ResultTableBuilder builder(run);
    for (Row row = 0; const Timed& timed : results) {
        Result result = madeUpResult(row++, timed.milliseconds);
        result.metrics[metric::RelativeError] = timed.error;
        result.overLimit = timed.overLimit;
        builder.put(result);
    }
    return {builder.snapshot()};
}

Figure plotOf(const Dataset& data, const Viewport& viewport = {}) {
    return errorFigure(data, viewport, errorColumns(data.table).at(0));
}

const Series& seriesCalled(const Figure& figure, const std::string& name) {
    const auto found = std::ranges::find(figure.series, name, &Series::name);
    REQUIRE(found != figure.series.end());
    return *found;
}

std::vector<Row> rowsOf(const Series& series) {
    std::vector<Row> rows;
    for (const Mark& mark : series.marks) rows.push_back(mark.row.value());
    return rows;
}

}  // namespace

TEST_CASE("errors of zero and infinity have places at the ends of a logarithmic axis") {
    const Dataset data = withErrors(
        {{8, 0}, {4, 2e-7}, {5, 3e-4}, {2, 1e-3}, {1, 0.5, true}, {0.5, INFINITY}, {NAN, 1}});
    const Figure figure = plotOf(data);
    CHECK(figure.region.x.logarithmic);
    const Series& dots = seriesCalled(figure, "Results");
    REQUIRE(rowsOf(dots) == std::vector<Row>{0, 1, 2, 3, 5});
    CHECK(dots.marks.front().x == figure.x.rims->zero);
    CHECK(dots.marks.front().x < 2e-8);
    CHECK(dots.marks.back().x == figure.x.rims->infinity);
    CHECK(dots.marks.back().x >= 5);
    CHECK(rowsOf(seriesCalled(figure, "Pareto front")) == std::vector<Row>{0, 1, 3});
    CHECK(rowsOf(seriesCalled(figure, "Over a limit")) == std::vector<Row>{4});
    CHECK(figure.brush({{figure.region.x.low, 1e-7, true}, figure.region.y}).rows() ==
          std::vector<Row>{0});

    const Figure exact = plotOf(data, {.exact = true});
    CHECK(seriesCalled(exact, "Results").marks.front().x == 0);
    CHECK(std::isinf(seriesCalled(exact, "Results").marks.back().x));
}

TEST_CASE("a run without any error is plotted, beside a baseline that has some") {
    Dataset data = withErrors({{2, 0}, {1, 0}});
    CHECK(seriesCalled(plotOf(data), "Results").marks.size() == 2);

    data.baseline = std::make_shared<Dataset>(withErrors({{3, 0}, {1, 1e-9}}, "hip:0"));
    Figure figure = plotOf(data);
    nameBaseline(figure, data);
    const Series& earlier = seriesCalled(figure, "Baseline on hip:0");
    REQUIRE(earlier.marks.size() == 2);
    CHECK(earlier.marks[0].x == figure.x.rims->zero);
    CHECK(earlier.marks[1].x == 1e-9);
}

TEST_CASE("only the errors that were measured are offered or listed") {
    const ResultTable plain = madeUpTable({1, 2});
    CHECK(errorColumns(plain).empty());
    CHECK_FALSE(hasValues(plain, metricColumn(plain.run(), metric::RelativeError)));
    CHECK(errorColumns(withErrors({{1, 0}}).table).size() == 1);
}
