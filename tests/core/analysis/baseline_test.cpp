#include "core/analysis/baseline.h"

#include <catch2/catch.hpp>

#include "core/analysis/convergence.h"
#include "core/analysis/distribution.h"
#include "core/analysis/effect.h"
#include "core/analysis/heat_map.h"
#include "core/analysis/importance.h"
#include "core/analysis/ordering.h"
#include "core/analysis/parallel_coordinates.h"
#include "core/analysis/scatter.h"
#include "core/analysis/source_diff.h"
#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

namespace {

/// Its blocks are written in another order, and it has 512 in place of 64.
Run earlierRun() {
    Run run = madeUpRun();
    run.uuid = "earlier";
    run.parameters[0].values = {{std::int64_t{32}}, {std::int64_t{256}}, {std::int64_t{512}}};
    return run;
}

Dataset compared(const std::vector<double>& times, const std::vector<double>& earlier,
                 const Run& run = earlierRun()) {
    return {.table = madeUpTable(times),
            .baseline = std::make_shared<const Dataset>(Dataset{madeUpTable(earlier, run)})};
}

}  // namespace

TEST_CASE("configurations are matched with the baseline's by their values") {
    const Dataset data = compared({1, 1, 1, NAN, 3}, {2, 8, 5, 7, 4});
    const std::vector<double> changes = changesFromBaseline(data);
    std::vector<std::string> texts(changes.size());
    std::ranges::transform(changes, texts.begin(), formatChange);
    CHECK(texts == std::vector<std::string>{"-75.0%", "-85.7%", "", "", "+50.0%"});
    CHECK(sortRows(data, {Column::Kind::Change}, false).rows == std::vector<Row>{1, 0, 4, 2, 3});
}

TEST_CASE("a parameter that only the baseline has is taken at its best") {
    Run run = earlierRun();
    run.parameters[1].name = "other";
    CHECK(changesFromBaseline(compared({1}, {9, 8, 9, 9, 2}, run)).at(0) == -0.5);
}

TEST_CASE("only another run with the same objective is a baseline") {
    Run run = earlierRun();
    CHECK(canCompare(madeUpRun(), run));
    CHECK_FALSE(canCompare(run, run));
    run.objective = metric::Registers;
    CHECK_FALSE(canCompare(madeUpRun(), run));
}

TEST_CASE("each plot has the baseline in view, and never selects its rows") {
    const Dataset data = compared({1, 2, 3, 4, 5, 6, 7, 8}, {20, 80, 50, 70, 40, 60, 30, 90, 25});
    const Run& run = data.table.run();
    for (const Figure& figure :
         {convergenceFigure(data, {}, orderColumn()), distributionFigure(data, {}),
          effectFigure(data, 0), importanceFigure(data, {}), parallelCoordinatesFigure(data, {}),
          scatterFigure(data, {}, metricColumn(run, metric::Registers), objectiveColumn(run))}) {
        INFO(figure.x.label);
        const auto series = std::ranges::find(figure.series, Tone::Baseline, &Series::tone);
        REQUIRE(series != figure.series.end());
        CHECK_FALSE(series->marks.empty());
        for (const Mark& mark : series->marks) {
            CHECK(mark.x >= Approx(figure.region.x.low));
            CHECK(mark.x <= Approx(figure.region.x.high));
            CHECK(figure.region.y.contains(mark.y));
            CHECK_FALSE(mark.row);
        }
    }
    CHECK(heatMapFigure(data, 0, 1).series.front().boxes.front().text == "-75.0%");
}

TEST_CASE("a source diff covers changed, new and removed files") {
    const std::vector<SourceFile> before{
        {"a.cu", "one\ntwo\n"}, {"old.h", "gone"}, {"same.h", "x"}};
    const std::vector<SourceFile> after{{"a.cu", "one\n2\n"}, {"new.h", "come"}, {"same.h", "x"}};
    CHECK_THAT(sourceDiff(before, after),
               Catch::Contains(" one\n-two\n+2\n") && Catch::Contains("-gone") &&
                   Catch::Contains("+come") && !Catch::Contains("same.h"));
    CHECK(sourceDiff(before, before).empty());
}
