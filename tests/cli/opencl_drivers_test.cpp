#include <catch2/catch.hpp>
#include <cstdlib>

#include "core/base/command.h"
#include "tests/cli/sandbox.h"

namespace hone::test {
namespace {

/// Runs a command with tests/cases/strict_opencl_layer.c between Hone and the driver.
Output withStrictLayer(Sandbox& sandbox, const std::string& define, const std::string& words) {
    const std::filesystem::path layer = sandbox.path() / "layer.so";
    REQUIRE(runProgram({{"cc", "-shared", "-fPIC", "-D" + define, "-o", layer,
                         sourceFolder() / "tests/cases/strict_opencl_layer.c"}})
                .failure.empty());
    setenv("OPENCL_LAYERS", layer.c_str(), 1);
    Output output = sandbox.hone(words);
    unsetenv("OPENCL_LAYERS");
    return output;
}

}  // namespace

TEST_CASE("OpenCL drivers may be old, short of memory, coarse in time and strict in sizes") {
    Sandbox sandbox;
    const TempFolder cache;
    sandbox.useCache(cache.path());
    sandbox.writeProject("cl", R"(__kernel void k(__global float* y, __constant float* x) {
    y[get_global_id(0)] = x[get_global_id(0)];
})",
                         R"(problem_size = [64]
options = ["-DUSERS"]
parameters = { block_size_x = [64] }
arguments = [{ name = "y", type = "float32", size = 64, expect = "x[i]" },
             { name = "x", type = "float32", size = 64, fill = "random" }])");
    const std::string tune = "tune p.hone.toml --json";
    CHECK_THAT(withStrictLayer(sandbox, "OLD", tune).err,
               Catch::Contains("has OpenCL 1.1 old, and Hone needs 1.2"));
    CHECK(withStrictLayer(sandbox, "STARVED", tune).json()["counts"] == Json{{"compile_error", 1}});
    // That was no fault of the configuration, so it is not reused.
    const Json summary = withStrictLayer(sandbox, "FED", tune).json();
    CHECK(summary["counts"] == Json{{"ok", 1}});
    CHECK(summary["best"]["time_ms"].get<double>() == Approx(0.002));
}

}  // namespace hone::test
