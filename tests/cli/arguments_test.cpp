#include <catch2/catch.hpp>

#include "tests/cli/sandbox.h"

using namespace hone::test;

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
