#include "core/base/text.h"

#include <catch2/catch.hpp>

using namespace hone;

TEST_CASE("a near miss gets a suggestion, a far one none") {
    const std::vector<std::string> keys{"size", "fill", "grid_divisors"};
    CHECK(suggestion("szie", keys) == "; did you mean 'size'?");
    CHECK(suggestion("Grid_Divisor", keys) == "; did you mean 'grid_divisors'?");
    CHECK(suggestion("banana", keys).empty());
}

TEST_CASE("durations are read with their units") {
    CHECK(parseDuration("250ms").count() == Approx(0.25));
    CHECK(parseDuration("1.5 m").count() == Approx(90));
    CHECK(parseDuration("7").count() == Approx(7));
    for (const char* bad : {"", "s", "-1s", "0", "3 days", "nan", "1e99h"}) {
        CHECK_THROWS_AS(parseDuration(bad), InputError);
    }
}

TEST_CASE("quantities are shown in a unit that suits") {
    CHECK(formatMilliseconds(0.012345) == "12.35 us");
    CHECK(formatMilliseconds(2) == "2.000 ms");
    CHECK(formatDuration(Seconds(200)) == "3 min 20 s");
    CHECK(formatBytes(3UL << 29) == "1.5 GiB");
}
