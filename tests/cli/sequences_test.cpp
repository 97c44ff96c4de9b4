#include <catch2/catch.hpp>

#include "tests/cli/sandbox.h"

using namespace hone::test;
using Catch::Contains;

namespace {

constexpr const char* shiftAndAdd = R"(
__kernel void k(__global int* to, __global const int* from, int t) {
    const int at = get_global_id(0);
    to[at] = from[(at + 1) % 256] + t;
}
__kernel void twice(__global int* x) { x[get_global_id(0)] *= 2; })";

}  // namespace

TEST_CASE("a sequence with a loop, swaps and scratch is checked and timed as one") {
    Sandbox sandbox;
    sandbox.writeProject(GENERATE(from_range(languages())), shiftAndAdd, R"toml(problem_size = [256]
arguments = [{ name = "a", type = "int32", size = 256, fill = "random", expect = "2 * (a[(i + 4) % 256] + 6)" }]
buffers = [{ name = "b", type = "int32", size = 256, access = "scratch" }]
parameters = { block_size_x = [32], times = [3, 4] }
steps = [
  { repeat = "times", index = "t", steps = [{ arguments = ["b", "a", "int32(t)"] }, { swap = ["a", "b"] }] },
  { entry = "twice", arguments = ["a"], block = [64] },
  { entry = "twice", arguments = ["a"], when = "times > 4" },
])toml");
    const Json summary = sandbox.tune();
    CHECK(summary["counts"] == Json{{"ok", 1}, {"wrong", 1}});
    CHECK(summary["best"]["parameters"]["times"] == 4);
    REQUIRE(summary["steps"].size() == 2);
    CHECK(summary["steps"][0]["launches"] == 4);
    CHECK(summary["steps"][1]["entry"] == "twice");
    CHECK(summary["steps"][1]["time_ms"] > 0);
}

TEST_CASE("faults in steps are named") {
    const auto [steps, cause] = GENERATE(table<std::string, std::string>({
        {R"({ arguments = ["a", "c"] })", "there is no argument or buffer 'c'"},
        {R"({ arguments = ["a", "a"] })", "takes 3 arguments, but the project gives 2"},
        {R"toml({ arguments = ["a", "a", "int32(t)"] })toml", "unknown name 't'"},
        {R"({ entry = "twise" })", "did you mean 'twice'"},
        {R"({ swap = ["a"] })", "two buffers"},
        {R"({ repeat = "10**9", steps = [{ entry = "twice", when = false }] })",
         "more than 1000000"},
    }));
    Sandbox sandbox;
    sandbox.writeProject("cl", shiftAndAdd, R"(problem_size = [256]
arguments = [{ name = "a", type = "int32", size = 256 }]
steps = [)" + steps + "]");
    const Output output = sandbox.hone("run p.hone.toml");
    CHECK(output.status == 2);
    CHECK_THAT(output.err, Contains(cause));
}
