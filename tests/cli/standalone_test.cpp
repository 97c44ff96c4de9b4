#include <catch2/catch.hpp>

#include "core/base/command.h"
#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

TEST_CASE("a stand-alone program computes what Hone does", "[standalone]") {
    for (const std::string& language : languages()) {
        Sandbox sandbox;
        sandbox.copyCase(language, "axpy");
        const Output output = sandbox.hone("standalone p.hone.toml -o 'my program' --json");
        INFO(output.err);
        REQUIRE(output.status == 0);
        const std::filesystem::path folder = sandbox.path() / "my program";
        std::vector<std::string> build = output.json()["build"];
        build.front() = findProgram(build.front(), {"/usr/local/cuda/bin"});
        REQUIRE(runProgram({build, folder}).err.empty());
        REQUIRE(runProgram({{folder / "program", "0", "--save"}, folder}).failure.empty());
        REQUIRE(sandbox.hone("run p.hone.toml --save out").status == 0);
        const std::string saved = readFile(folder / "y.out");
        CHECK((saved.size() > 1000 && readFile(sandbox.path() / "out/y.npy").ends_with(saved)));
        CHECK_THAT(sandbox.hone("standalone p.hone.toml -o out").err, Contains("new or empty"));
    }
}

TEST_CASE("the sanitizer finds a stray read that guard zones hide", "[standalone]") {
    if (!hasCuda()) return;
    Sandbox sandbox;
    sandbox.writeProject("cu",
                         "__kernel void k(__global float* y, __global float* x) {\n "
                         "y[get_global_id(0)] = x[get_global_id(0) + shift]; }",
                         R"(problem_size = [256]
parameters = { shift = [0, 1] }
arguments = [{ name = "y", type = "float32", size = 256 }, { name = "x", type = "float32", size = 256, fill = "random" }])");
    CHECK(
        sandbox.hone("sanitize p.hone.toml --tool memcheck,racecheck,initcheck,synccheck").status ==
        0);
    const Output output = sandbox.hone("sanitize p.hone.toml --set shift=1");
    CHECK(output.status == 1);
    CHECK_THAT(output.out, Contains("Invalid __global__ read") && Contains("k.cl:2"));
}
