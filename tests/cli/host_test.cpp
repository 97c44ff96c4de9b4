#include <catch2/catch.hpp>

#include "core/base/command.h"
#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

/// The function `k` of `file` takes (float32 y[64], float32 x[64], int32 n) and doubles x.
void writeHostProject(Sandbox& sandbox, const std::string& file, const std::string& source,
                      const std::string& keys) {
    sandbox.write(file, source);
    sandbox.write("p.hone.toml", "format = 1\n[kernel.k]\nsource = \"" + file + R"("
arguments = [{ name = "y", type = "float32", size = 64, expect = "2 * x[i]" },
             { name = "x", type = "float32", size = 64, fill = "random" },
             { name = "n", type = "int32", value = 64 }]
)" + keys);
}

Json resultOfMode(const Json& results, int mode) {
    const auto found = std::ranges::find_if(
        results, [&](const Json& result) { return result["parameters"]["mode"] == mode; });
    REQUIRE(found != results.end());
    return *found;
}

}  // namespace

TEST_CASE("the OpenMP examples in C++ and Fortran tune", "[host]") {
    const std::string example = GENERATE("openmp/transpose", "fortran/jacobi");
    const std::string project = sourceFolder() / "resources/examples" / (example + ".hone.toml");
    const Output output =
        Sandbox().hone("tune '" + project + "' --json --db results.db --budget 4 --seed 1");
    INFO(output.err);
    REQUIRE(output.status == 0);
    CHECK(output.json()["counts"] == Json{{"ok", 4}});
    CHECK(output.json()["best"]["time_ms"] > 0);
}

TEST_CASE("a host function's own time counts, and its faults are told apart", "[host]") {
    Sandbox sandbox;
    writeHostProject(sandbox, "k.c", R"(#include <signal.h>
#include <unistd.h>
double k(float* y, const float* x, int n) {
    for (int i = 0; i < n; ++i) y[i] = 2 * x[i];
    if (mode == 2) return 0;
    if (mode == 3) raise(SIGSEGV);
    while (mode == 4) pause();
    if (mode == 5) y[n] = 1;
#if mode == 6
    absent();
#endif
    return 7 - mode;
})",
                     "timeout = \"1s\"\nparameters = { mode = \"range(7)\" }");
    const Json best = sandbox.tune()["best"];
    CHECK(best["parameters"]["mode"] == 1);
    CHECK(best["time_ms"] == 6);
    const Json results = sandbox.results();
    const std::array statuses{"ok",      "ok",    "launch_error", "crash",
                              "timeout", "wrong", "compile_error"};
    for (int mode = 0; mode < std::ssize(statuses); ++mode)
        CHECK(resultOfMode(results, mode)["status"] == statuses.at(mode));
    CHECK_THAT(resultOfMode(results, 2)["message"], Contains("must be positive"));
    CHECK_THAT(resultOfMode(results, 6)["message"], Contains("k.c:10") && Contains("absent"));
}

TEST_CASE("OpenMP and OpenACC are switched on by their directives", "[host]") {
    Sandbox sandbox;
    SECTION("the thread count reaches Fortran, whose comments are not C") {
        writeHostProject(sandbox, "k.f90", R"(! It's one of src/*.f90 \
SUBROUTINE K(y, x, n)
  real :: y(n), x(n)
  team = 0
  !$omp parallel reduction(+: team)
  team = team + 1
  !$omp end parallel
  y = team * x
end)",
                         "threads = \"mode\"\nparameters = { mode = [1, 2, 3] }");
        const Json summary = sandbox.tune();
        CHECK(summary["counts"] == Json{{"ok", 1}, {"wrong", 2}});
        CHECK(summary["best"]["parameters"]["mode"] == 2);
    }
    SECTION("OpenACC") {
        writeHostProject(sandbox, "k.c", R"(#ifndef _OPENACC
#error OpenACC is off
#endif
void k(float* y, const float* x, int n) {
    #pragma acc parallel loop num_gangs(gangs) copyin(x[0:n]) copyout(y[0:n])
    for (int i = 0; i < n; ++i) y[i] = 2 * x[i];
})",
                         "parameters = { gangs = [1, 4] }");
        CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}});
    }
}

TEST_CASE("a host function that doesn't match the project is never called", "[host]") {
    const auto [file, source, message] = GENERATE(table<std::string, std::string, std::string>({
        {"k.c", "void k(float* y, double* x, int n) {}", "argument 2 of k is double*"},
        {"k.cpp", "void k(float* y, float* x) {}", "takes 2 arguments"},
        {"k.f90", "subroutine k(y, x, n)\nreal y(9), x(9), n\nend", "argument 3 of k is float32"},
    }));
    Sandbox sandbox;
    writeHostProject(sandbox, file, source, "parameters = { mode = [0] }");
    const Output output = sandbox.hone("tune p.hone.toml");
    CHECK(output.status == 2);
    CHECK_THAT(output.err, Contains(message));
}

TEST_CASE("a host function is the reference of a device's kernel", "[host]") {
    Sandbox sandbox;
    sandbox.write("plain.f90", "subroutine plain(y, x)\nreal y(256), x(256)\ny = x * x\nend\n");
    sandbox.writeProject(GENERATE(from_range(languages())),
                         R"(__kernel void k(__global float* y, __global const float* x) {
    const int i = get_global_id(0);
    y[i] = x[i] * x[i] + (i == 100 ? mode : 0);
})",
                         R"(problem_size = [256]
arguments = [{ name = "y", type = "float32", size = 256 },
             { name = "x", type = "float32", size = 256, fill = "random" }]
parameters = { mode = [1, 0] }
reference = { entry = "plain", source = "plain.f90" })");
    const Json summary = sandbox.tune();
    CHECK(summary["counts"] == Json{{"ok", 1}, {"wrong", 1}});
    CHECK(summary["best"]["parameters"]["mode"] == 0);
}

TEST_CASE("host code drives a GPU from pinned buffers", "[host]") {
    if (!hasCuda()) return;
    Sandbox sandbox;
    sandbox.write("streams.cu", readFile(sourceFolder() / "tests/cases/streams.cu"));
    sandbox.write("p.hone.toml", readFile(sourceFolder() / "tests/cases/streams.hone.toml"));
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 3}});
}

TEST_CASE("a host function's own library is found, and a change to it is seen", "[host]") {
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
