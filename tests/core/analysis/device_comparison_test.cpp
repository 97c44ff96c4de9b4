#include "core/analysis/device_comparison.h"

#include <catch2/catch.hpp>

#include "tests/support/results.h"

using namespace hone;
using namespace hone::test;

TEST_CASE("a winner on another device is behind, best, failed or not measured") {
    const DeviceStanding own{madeUpTable({3, 2, 1}), 2};
    CHECK(describeWinnerOn(own, {madeUpTable({4, 6, 5}), 0}) == "5.000 ms (+25.0%)");
    CHECK(describeWinnerOn(own, {madeUpTable({6, 6, 5}), 2}) == "5.000 ms (best)");
    CHECK(describeWinnerOn(own, {madeUpTable({4, 6, NAN}), 0}) == "wrong");
    CHECK(describeWinnerOn(own, {madeUpTable({4, 6}), 0}) == "not measured");
    CHECK(describeWinnerOn({madeUpTable({NAN})}, own).empty());
}
