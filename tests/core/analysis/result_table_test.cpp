#include <catch2/catch.hpp>
#include <cmath>

#include "core/analysis/dataset.h"
#include "core/analysis/ordering.h"
#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

TEST_CASE("a snapshot is left alone by later results and by revisions") {
    constexpr Row count = 10'000;
    ResultTableBuilder builder(madeUpRun());
    for (Row row = 0; row < count; ++row) builder.put(madeUpResult(row, row + 1));
    const ResultTable before = builder.snapshot();

    builder.put(madeUpResult(count, 0.5));
    builder.put(madeUpResult(5000, NAN));
    const ResultTable after = builder.snapshot();

    CHECK(before.size() == count);
    CHECK(before.metric(5000, metric::Time) == 5001);
    REQUIRE(after.size() == count + 1);
    CHECK(after.outcome(5000).status == Status::Wrong);
    CHECK(after.metric(5001, metric::Time) == 5002);
    CHECK(after.metric(count, metric::Time) == 0.5);
    CHECK(after.configuration(4097) == Configuration{4097 % 3, 1});
}

TEST_CASE("results are found by their ids") {
    const ResultTable table = madeUpTable({1, 2, 3});
    CHECK(table.find(10) == Row{0});
    CHECK(table.find(30) == Row{2});
    for (const std::int64_t absent : {5, 25, 40}) CHECK_FALSE(table.find(absent));
}

TEST_CASE("sorting puts what has no value last, in both directions") {
    const ResultTable table = madeUpTable({3, NAN, 1, 3});
    const Column time = objectiveColumn(table.run());
    CHECK(sortRows({table}, time, false).rows == std::vector<Row>{2, 0, 3, 1});
    CHECK(sortRows({table}, time, true).rows == std::vector<Row>{0, 3, 2, 1});
    CHECK(sortRows({table}, time, false).positions == std::vector<std::uint32_t>{1, 3, 0, 2});
}

TEST_CASE("numeric parameters sort by value, and others as written") {
    const ResultTable table = madeUpTable({1, 1, 1});
    CHECK(sortRows({table}, parameterColumn(table.run(), 0), false).rows ==
          std::vector<Row>{1, 2, 0});
    CHECK(sortRows({table}, parameterColumn(table.run(), 1), false).rows ==
          std::vector<Row>{0, 2, 1});
}

TEST_CASE("the leaders follow the objective's direction and are never failures") {
    Run run = madeUpRun();
    run.objective = metric::Bandwidth;
    CHECK(leaders({madeUpTable({4, NAN, 1, 2}, run)}, 2) == std::vector<Row>{2, 3});

    run.objective = metric::Registers;  // which the wrong result has too
    const ResultTable table = madeUpTable({NAN, 1, 1}, run);
    CHECK(leaders({table}, 5) == std::vector<Row>{1, 2});
    CHECK(sortRows({table}, objectiveColumn(run), false).rows == std::vector<Row>{1, 2, 0});
}

TEST_CASE("quantities carry their units") {
    CHECK(formatQuantity(0.25, "ms") == "250.0 us");
    CHECK(formatQuantity(2048, "B") == "2.0 KiB");
    CHECK(formatQuantity(812.44, "GB/s") == "812.4 GB/s");
    CHECK(formatQuantity(12345.6, "GFLOP/s") == "12346 GFLOP/s");
    CHECK(formatQuantity(32, "") == "32");
    CHECK(formatQuantity(NAN, "ms").empty());
    CHECK(describeRow(madeUpTable({2, NAN}), 1) == "#2: wrong\nblock = 32\nlayout = <b>tiles</b>");
}

TEST_CASE("a set of rows counts each once and toggles") {
    const RowSet rows{7, 2, 7};
    CHECK(rows.size() == 2);
    CHECK_FALSE(rows.contains(8));
    CHECK(rows.toggled(9).rows() == std::vector<Row>{2, 7, 9});
    CHECK(rows.toggled(2).toggled(7).empty());
}
