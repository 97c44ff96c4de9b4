#include <catch2/catch.hpp>
#include <csignal>

#include "core/base/command.h"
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

TEST_CASE("a struct is passed by value, laid out as in C") {
    Sandbox sandbox;
    sandbox.writeProject(GENERATE(from_range(languages())), R"(
typedef struct { char small; double wide; } Inner;
typedef struct { short first; Inner inner; float4 lanes; int last; } Job;
__kernel void k(__global double* y, Job job) {
    y[get_global_id(0)] = job.first + job.inner.small + job.inner.wide + job.lanes.w + job.last;
})",
                         R"(problem_size = [256]
arguments = [
  { name = "y", type = "float64", size = 256, expect = "first + small + wide + 4000 + last" },
  { name = "job", fields = [
    { name = "first", type = "int16", value = 1 },
    { name = "inner", fields = [{ name = "small", type = "int8", value = 20 }, { name = "wide", type = "float64", value = 300 }] },
    { name = "lanes", type = "float4", value = [0, 0, 0, 4000] },
    { name = "last", type = "int32", value = 50000 } ] },
])");
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 1}});
}

TEST_CASE("a generator makes each configuration's source, and an edit to it is seen") {
    Sandbox sandbox;
    const auto writeScript = [&](const std::string& value) {
        sandbox.write("make.sh", R"(test "$1" = 3 && { echo 'no such radix' >&2; exit 1; }
echo '#include "sign.h"'
echo "__kernel void k(__global int* y) { y[get_global_id(0)] = SIGN * )" +
                                     value + "; }\"");
    };
    writeScript("$1");
    sandbox.write("sign.h", "#define SIGN -1\n");
    sandbox.write("p.hone.toml", R"([kernel.k]
language = "opencl"
generator = ["sh", "make.sh", "{radix}", "; touch injected"]
problem_size = [256]
arguments = [{ name = "y", type = "int32", size = 256, expect = "-radix" }]
parameters = { radix = [2, 3, 4] })");
    CHECK(sandbox.hone("space p.hone.toml --list --json").status == 0);
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}, {"compile_error", 1}});
    CHECK_THAT(sandbox.hone("run p.hone.toml --set radix=3").err, Contains("no such radix"));
    writeScript("2");
    const Json edited = sandbox.tune();
    CHECK(edited["counts"] == Json{{"ok", 1}, {"wrong", 1}, {"compile_error", 1}});
    CHECK(edited["reused"] == 1);
    CHECK_FALSE(exists(sandbox.path() / "injected"));
}

TEST_CASE("a type can be a parameter, and its error is against the unrounded reference") {
    const std::string standard =
        GENERATE("expect = \"1 / x[i]\" }]", "access = \"write\" }]\nreference = { entry = \"k\" }",
                 "access = \"write\" }]\ndefault = { storage = \"float\" }");
    Sandbox sandbox;
    sandbox.writeProject("cl", R"(
__kernel void k(__global const storage* x, __global storage* y) {
    y[get_global_id(0)] = (storage)(1.0 / x[get_global_id(0)]);
})",
                         R"toml(problem_size = [4096]
parameters = { storage = ["float", "double"] }
limits = ["error_rel < 1e-9"]
arguments = [{ name = "x", type = "storage", size = 4096, fill = "uniform(-2, -1)" },
             { name = "y", type = "storage", size = 4096, )toml" +
                             standard);
    CHECK(sandbox.tune()["best"]["parameters"]["storage"] == "double");
    for (const Json& result : sandbox.results()) {
        REQUIRE(result["status"] == "ok");
        const bool narrow = result["parameters"]["storage"] == "float";
        // Rounding the output alone gives at most 2^-24; the rest is the input's.
        CHECK((result["error_rel"] > 0x1p-24) == narrow);
        CHECK(result["error_rel"] < 0x1p-23);
        CHECK(result["error_nrms"] <= result["error_rel"]);
        CHECK(result["over_limit"] == narrow);
    }
}

TEST_CASE("a generator ends with its time limit, and with Hone") {
    Sandbox sandbox;
    const auto writeProject = [&](const std::string& limit) {
        sandbox.write("p.hone.toml", R"([kernel.k]
language = "c"
generator = ["sh", "-c", "exec sleep 97 >&- 2>&-"]
compile_timeout = )" + limit);
    };
    writeProject("0.1");
    CHECK_THAT(sandbox.hone("run p.hone.toml").out, Contains("it ran longer than"));
    writeProject("90");
    const pid_t process = sandbox.start("run p.hone.toml");
    REQUIRE(eventually([&] { return !sandbox.processes("sleep").empty(); }));
    kill(process, SIGKILL);
    sandbox.finish(process);
    CHECK(eventually([&] { return sandbox.processes().empty(); }));
}

TEST_CASE("a host function's own library is found, and a change to it is seen") {
    Sandbox sandbox;
    const auto buildLibrary = [&](const std::string& factor) {
        sandbox.write("my lib/f.c", "int f(int x) { return " + factor + " * x; }");
        REQUIRE(hone::runProgram({{"cc", "-c", "-fPIC", "f.c"}, sandbox.path() / "my lib"})
                    .failure.empty());
    };
    sandbox.write("my lib/k.c",
                  "int f(int); void k(int* y) { for (int j = 0; j < 8; ++j) y[j] = f(j); }");
    sandbox.write("my lib/p.hone.toml", R"([kernel.k]
source = "k.c"
options = ["-L. -l:f.o"]
arguments = [{ name = "y", type = "int32", size = 8, expect = "2 * i" }])");
    buildLibrary("2");
    CHECK(sandbox.hone("tune 'my lib/p.hone.toml'").status == 0);
    buildLibrary("3");
    CHECK_THAT(sandbox.hone("tune 'my lib/p.hone.toml'").out, Contains("1 wrong"));
}
