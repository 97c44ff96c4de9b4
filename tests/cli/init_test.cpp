#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;

TEST_CASE_METHOD(Sandbox, "a kernel file alone leads to a checked result") {
    write("p.cl", R"(
        __kernel void scale(__global float* image, float gain, int width, int height) {
            const int x = get_global_id(0), y = get_global_id(1);
            if (x < width && y < height) image[y * width + x] *= gain;
        })");
    CHECK(hone("init p.cl --json").json()["kernel"] == "scale");
    CHECK(tune("--budget 2 --constant width=256 --constant height=256")["counts"]["ok"] == 2);

    write("p.hone.toml", "mine");
    const Output again = hone("init p.cl");
    CHECK(again.status == 2);
    CHECK_THAT(again.err, Catch::Contains("exists already"));
    CHECK(readFile(path() / "p.hone.toml") == "mine");

    write("tuning/.keep", "");
    CHECK_THAT(hone("init p.cl -o tuning/q.hone.toml").out,
               Catch::Contains("hone tune tuning/q.hone.toml"));
    CHECK(hone("space tuning/q.hone.toml --list --json").status == 0);
}

TEST_CASE_METHOD(Sandbox, "portable and HIP kernels get projects, and host code is refused") {
    write("p.kernel", R"(
        #include <hone/portable.h>
        HONE_KERNEL void scale(HONE_GLOBAL float* out, HONE_GLOBAL const float* x, int n) {
            const int i = HONE_INDEX_X;
            if (i < n) out[i] = 2 * x[i];
        })");
    CHECK(hone("init p.kernel --json").json()["kernel"] == "scale");
    CHECK_THAT(readFile(path() / "p.hone.toml"), !Catch::Contains("HONE_"));
    CHECK(tune("--device opencl:0 --budget 2 --constant n=1000")["counts"]["ok"] == 2);

    write("h.hip", R"(
        #include <hip/hip_runtime.h>
        __global__ void clear(float* out, int width, int height) {
            const int x = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
            const int y = hipBlockIdx_y * hipBlockDim_y + hipThreadIdx_y;
            if (x < width && y < height) out[y * width + x] = 0;
        })");
    CHECK(hone("init h.hip").status == 0);
    CHECK_THAT(readFile(path() / "h.hone.toml"),
               Catch::Contains(R"(problem_size = ["width", "height"])"));

    write("f.f90", "subroutine f()\nend\n");
    const Output refused = hone("init f.f90");
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Catch::Contains("this is Fortran"));
}
