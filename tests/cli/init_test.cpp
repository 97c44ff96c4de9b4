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
