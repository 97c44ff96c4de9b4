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

TEST_CASE("results at another size guide a search, but are not reported") {
    Sandbox sandbox;
    sandbox.writeProject("cl",
                         "__kernel void k(__global int* y, int n) { y[get_global_id(0)] = n; }",
                         R"toml(problem_size = [256]
arguments = [{ name = "y", type = "int32", size = 256, expect = "n" }, { name = "n", type = "int32", value = "n" }]
metrics = { cost = "n * (1 if a == 11 and b == 5 else 10 + a)" }
objective = "cost"
parameters = { a = "range(13)", b = "range(13)" }
[constants]
n = 1)toml");
    sandbox.tune("--strategy exhaustive");
    const Json guided = sandbox.tune("--constant n=2 --budget 12");
    CHECK(guided["best"]["cost"] == 2);
    CHECK(guided["counts"] == Json{{"ok", 12}});
    CHECK(guided["reused"] == 0);
    CHECK(guided["run"]["label"] == "n=2");
}

TEST_CASE("with no budget, a search of a vast space stops by itself and says so") {
    Sandbox sandbox;
    writeScored(sandbox, R"toml(metrics = { cost = "1000 + abs(a - 700) + abs(b - 200)" }
objective = "cost"
constraints = ["a + b > 100"]
parameters = { a = "range(1000)", b = "range(1000)" })toml");
    const Json summary = sandbox.tune();
    CHECK_THAT(summary["ending"].dump(), Contains("Stopped by itself"));
    CHECK(summary["best"]["cost"] < 1030);
}

TEST_CASE("each problem gets a search of its own") {
    Sandbox sandbox;
    writeScored(sandbox, R"toml(metrics = { cost = "size * (10 + abs(a - size))" }
objective = "cost"
constraints = ["size != 7"]
parameters = { size = { values = [1, 7, 90], changes_problem = true }, a = "range(100)" })toml");
    const Json winners = sandbox.tune("--budget 60")["winners"];
    REQUIRE(winners.size() == 2);
    CHECK(winners[1]["parameters"]["a"] == Approx(90).margin(3));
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
