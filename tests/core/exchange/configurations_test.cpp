#include <catch2/catch.hpp>

#include "core/exchange/csv.h"

using namespace hone;
using Catch::Contains;

namespace {

using Listed = std::vector<Configuration>;

Listed listedIn(std::string_view text) {
    static const std::vector<Parameter> parameters{
        {"tile", {{1}, {1000}, {2048}}}, {"scale", {{0.5}, {1.125}}}, {"TILE", {{7}}}};
    return readConfigurations(text, parameters, "list.csv");
}

}  // namespace

TEST_CASE("a list of configurations reads the same however it was saved") {
    const std::string text = GENERATE("tile,scale\n1,0.5\n2048,1.125\n",
                                      "\xEF\xBB\xBF"
                                      "tile;scale\r\n1;0,5\r\n2.048;1,125\r\n;\r\n",
                                      "sep=;\nMy favourites\n\nScale;tile\n0,50;1,0\n1,125;2048\n",
                                      "Scale\ntile,scale\n1,0.5\n2048,1.125\n",
                                      "Time (ms, median);tile;scale\n9;1;0,5\n8;2048;1,125\n",
                                      "tile, SCALE ,TILE\n1,.5,7\n\"2,048\",1.125,7");
    CHECK(listedIn(text) == Listed{{0, 0, 0}, {2, 1, 0}});
}

TEST_CASE("a list that could mean two things is refused") {
    CHECK_THROWS_WITH(listedIn("tile;scale\n1.000;0,5\n"),
                      Contains("list.csv:2: for tile, '1.000' could be 1 or 1000"));
    CHECK_THROWS_WITH(listedIn("tile,scale,scale\n"), Contains("two columns are named 'scale'"));
    CHECK_THROWS_WITH(listedIn("Tile,scale\n1,0.5\n"),
                      "list.csv:1: the header has no column 'tile'");
    CHECK_THROWS_WITH(listedIn("\nsize,scale\n1,0.5\n"),
                      "list.csv:2: the header has no column 'tile'");
    CHECK_THROWS_WITH(listedIn(std::string_view("\xFF\xFEt\0", 4)), Contains("not UTF-8"));
    CHECK_THROWS_WITH(listedIn(std::string(70'000, ',')), Contains("over 65536 cells"));
}
