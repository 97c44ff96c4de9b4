#include "core/analysis/filter.h"

#include <catch2/catch.hpp>

#include "core/analysis/convergence.h"
#include "core/analysis/failures.h"
#include "core/analysis/ordering.h"
#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

TEST_CASE("a filter sees parameters, metrics and the status") {
    const ResultTable table = madeUpTable({4, NAN, 1, 2});
    const auto rejected = [&](const char* text) {
        return rejectedBy(Expression(text), table).rows();
    };
    CHECK(rejected("block >= 64 and layout == 'rows'") == std::vector<Row>{1, 3});
    CHECK(rejected("time_ms < 3") == std::vector<Row>{0, 1});
    CHECK(rejected("status != 'ok' and not reused") == std::vector<Row>{0, 2, 3});
    CHECK_THROWS_WITH(rejected("blokc > 1"), Catch::Contains("did you mean 'block'"));
}

TEST_CASE("hidden results leave the table and the plots") {
    const Dataset data{.table = madeUpTable({4, 1, 2}), .hidden = {1}};
    const Ordering ordering = sortRows(data, orderColumn(), true);
    CHECK(ordering.rows == std::vector<Row>{2, 0});
    CHECK(ordering.positions[1] == Ordering::absent);
    CHECK(convergenceFigure(data, {}, orderColumn()).series.back().marks.back().y == 2);
}

TEST_CASE("failures that differ only in their numbers share a cause") {
    const std::vector<FailureGroup> groups =
        groupFailures({madeUpTable({NAN, NAN, 1, NAN})}, {{10, "a stray write"},
                                                          {20, "out[7] is 1.5e-3"},
                                                          {40, "out[120] is -2"},
                                                          {50, "not in the table yet"}});
    REQUIRE(groups.size() == 2);
    CHECK(groups[0].rows == std::vector<Row>{1, 3});
    CHECK(groups[0].message == "out[7] is 1.5e-3");
    CHECK(groups[1].rows == std::vector<Row>{0});
}
