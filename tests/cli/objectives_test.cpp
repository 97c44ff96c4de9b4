#include <catch2/catch.hpp>

#include "tests/cli/sandbox.h"

using namespace hone::test;
using Catch::Contains;

namespace {

/// Its parameters never reach the code, so it compiles once, and formulas stand for what they cost.
void writeScored(Sandbox& sandbox, const std::string& keys) {
    sandbox.writeProject(
        "cl", "__kernel void k(__global int* y) { y[get_global_id(0)] = get_global_id(0); }",
        R"(problem_size = [256]
arguments = [{ name = "y", type = "int32", size = 256, expect = "i" }]
)" + keys + "\n[constants]\nn = 1\n");
}

}  // namespace

TEST_CASE("several objectives give a Pareto front, within the limits") {
    Sandbox sandbox;
    writeScored(sandbox, R"toml(metrics = { cost = "1 + a + b", loss = "10 - a" }
objective = ["cost", "loss"]
limits = ["loss < 10"]
parameters = { a = "range(4)", b = [0, 1] })toml");
    const Json summary = sandbox.tune();
    CHECK(summary["counts"] == Json{{"ok", 8}});
    CHECK(summary["best"]["parameters"] == Json{{"a", 1}, {"b", 0}});
    std::vector<int> front;
    for (const Json& result : summary["front"]) front.push_back(result["cost"]);
    CHECK(front == std::vector{2, 3, 4});
    CHECK_THAT(sandbox.hone("tune p.hone.toml").out,
               Contains("Pareto front") && Contains("2 of the correct ones break a limit"));
}

TEST_CASE("a sweep has a winner for each size, and one that is best over all") {
    Sandbox sandbox;
    writeScored(sandbox, R"toml(metrics = { cost = "100 + (a - n)**2" }
objective = "cost"
parameters = { a = "range(6)" })toml");
    const Json summary = sandbox.tune("--sweep 'n=[0, 1, 5]'");
    REQUIRE(summary["sweep"].size() == 3);
    CHECK(summary["sweep"][0]["best"]["parameters"]["a"] == 0);
    CHECK(summary["sweep"][2]["best"]["parameters"]["a"] == 5);
    CHECK(summary["best"]["parameters"]["a"] == 2);
    CHECK(summary["slowdown"] == Approx(std::cbrt(1.04 * 1.01 * 1.09)));
}
