#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

TEST_CASE("commands that read one database agree on which run counts", "[together]") {
    Sandbox sandbox;
    sandbox.writeProject("cl", R"(__kernel void k(__global int* y, int spins) {
    volatile int left = spins;
    while (left > 0) --left;
    y[get_global_id(0)] = spins > 0;
})",
                         R"toml(constants = { n = 64 }
problem_size = ["n"]
parameters = { skip = [0, 1] }
arguments = [{ name = "y", type = "int32", size = "n", expect = 1 },
             { name = "spins", type = "int32", value = "5000 * (1 - skip)" }])toml");
    CHECK(sandbox.tune("--no-check --constant n=256")["best"]["parameters"]["skip"] == 1);
    sandbox.tune("--constant n=256");
    REQUIRE(sandbox.hone("export p.hone.db --format cache --run 1 -o cache.json").status == 0);
    REQUIRE(sandbox.hone("import cache.json --db p.hone.db").status == 0);

    // Neither the unchecked run nor its import displaces the checked one.
    CHECK_THAT(sandbox.hone("export p.hone.db --format header").out,
               Contains("#define skip 0") && !Contains("#define skip 1"));
    CHECK(sandbox.hone("standalone p.hone.toml -o program --json").json()["parameters"]["skip"] ==
          0);
    CHECK_THAT(readFile(sandbox.path() / "program/main.cpp"), Contains("device.buffer(1024,"));

    // Run 2 is no base for the one before it.
    CHECK(sandbox.hone("compare p.hone.db --new-run 1").status == 2);

    REQUIRE(sandbox.hone("merge p.hone.db --db other.hone.db").status == 0);
    for (const char* command :
         {"export p.hone.db -o other.hone.db", "export p.hone.db -o p.hone.toml",
          "compare p.hone.db --junit other.hone.db"})
        CHECK_THAT(sandbox.hone(command).err, Contains("would overwrite"));
}
