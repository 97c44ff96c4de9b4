#include "core/exchange/csv_rows.h"

#include <rapidcheck.h>

#include <catch2/catch.hpp>

#include "core/exchange/csv.h"

using namespace hone;

TEST_CASE("a table is read back whatever its cells, line ends and blocks") {
    CHECK(rc::check([] {
        const auto anyCell =
            rc::gen::container<std::string>(rc::gen::elementOf(std::string("a,;\"\n")));
        const auto cells = *rc::gen::container<std::vector<std::string>>(anyCell);
        const auto end = *rc::gen::element<std::string>("\n", "\r\n", "\r");
        std::string text;
        for (const std::string& cell : cells) text += "x," + csvText(cell) + end;
        const std::size_t block = *rc::gen::inRange(1, 20);
        std::string_view rest = text;
        const std::string first = "\xEF\xBB\xBF" + end + "a,b" + end;
        CsvRows rows("t.csv", first, [&] {
            const std::string_view next = rest.substr(0, block);
            rest.remove_prefix(next.size());
            return next;
        });
        RC_ASSERT(rows.header() == (std::vector<std::string>{"a", "b"}));
        std::vector<std::string> read;
        while (rows.next()) read.emplace_back(rows.cell(1));
        RC_ASSERT(read == cells);
    }));
}

TEST_CASE("a table's faults come with the line where their row starts") {
    const auto read = [](std::string_view text) {
        for (CsvRows rows("t.csv", text); rows.next();) {
        }
    };
    CHECK_THROWS_WITH(read("a;b\n\"1\n1\";2\n;\n1;2;3"),
                      "t.csv:5: this row has 3 cells, but the header has 2");
    CHECK_THROWS_WITH(read("a,b\n1"), Catch::StartsWith("t.csv:2: it is cut off: this row has 1"));
    CHECK_THROWS_WITH(read("a,b\n1,\"2\n3\n"), "t.csv:2: it is cut off: a quote is not closed");
}
