#include <fmt/core.h>

#include "tests/cli/amd_double.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

constexpr const char* doubledOutput =
    R"({ name = "out", type = "float32", size = 4096, expect = "2 * x[i]" })";
constexpr const char* randomInput =
    R"({ name = "x", type = "float32", size = 4096, fill = "random" })";
constexpr const char* factorOfTwo = R"({ name = "factor", type = "float32", value = 2 })";
constexpr const char* wholeCount = R"({ name = "count", type = "int32", value = 4096 })";

/// Tunes a kernel of tests/cases/amd_double.hip on "hip:0", which is the double, or on "cuda:0".
struct Launcher {
    std::string device;
    AmdDouble amd{};
    Sandbox sandbox{};

    [[nodiscard]] bool isThere() const { return device == "hip:0" ? hasHiprtc() : hasCuda(); }

    Json countsOf(const std::string& entry, const std::string& keys) {
        const std::string source = device == "hip:0" ? "k.hip" : "k.cu";
        sandbox.write("k.hip", readFile(sourceFolder() / "tests/cases/amd_double.hip"));
        sandbox.write("k.cu", "#define hipTextureObject_t cudaTextureObject_t\n#include \"k.hip\"");
        sandbox.write("p.hone.toml", fmt::format("format = 1\n[kernel.{}]\nsource = \"{}\"\n{}",
                                                 entry, source, keys));
        return sandbox.tune("--strategy exhaustive --device " + device)["counts"];
    }
};

}  // namespace

TEST_CASE("a struct is passed by value, with the addresses of its buffers") {
    Launcher launcher{GENERATE("hip:0", "cuda:0")};
    if (!launcher.isThere()) return;
    const std::string keys = fmt::format(R"(problem_size = [4096]
parameters = {{ block_size_x = [64, 128] }}
arguments = [{{ name = "job", fields = [{}, {}, {}, {}] }}])",
                                         factorOfTwo, doubledOutput, randomInput, wholeCount);
    CHECK(launcher.countsOf("scale_struct", keys) == Json{{"ok", 2}});
}

TEST_CASE("a texture reads a buffer, as linear memory and as an array") {
    Launcher launcher{GENERATE("hip:0", "cuda:0")};
    if (!launcher.isThere()) return;
    const auto [widths, shape] = GENERATE(table<std::string, std::string>(
        {{"0", "[]"}, {"32, 256", R"(["texture_width", "4096 // texture_width"])"}}));
    CHECK(launcher.countsOf("scale_texture", fmt::format(R"(problem_size = [4096]
parameters = {{ block_size_x = [64, 128], texture_width = [{}] }}
arguments = [{}, {{ name = "view", texture = "x", shape = {} }}, {}, {}]
buffers = [{}])",
                                                         widths, doubledOutput, shape, factorOfTwo,
                                                         wholeCount, randomInput)) ==
          Json{{"ok", shape == "[]" ? 2 : 4}});
}

TEST_CASE("pinned buffers are checked and restored like any other") {
    Launcher launcher{GENERATE("hip:0", "cuda:0")};
    if (!launcher.isThere()) return;
    CHECK(launcher.countsOf("scale", fmt::format(R"(problem_size = [4096]
parameters = {{ block_size_x = [64, 128], by = [2, 3] }}
arguments = [
  {{ name = "out", type = "float32", size = 4096, expect = "2 * x[i]", memory = "pinned" }},
  {{ name = "x", type = "float32", size = 4096, fill = "random", memory = "pinned" }},
  {{ name = "factor", type = "float32", value = "by" }}, {}])",
                                                 wholeCount)) == Json{{"ok", 2}, {"wrong", 2}});
}

TEST_CASE("a cooperative grid that cannot be resident is a launch error") {
    Launcher launcher{GENERATE("hip:0", "cuda:0")};
    if (!launcher.isThere()) return;
    CHECK(launcher.countsOf("scale",
                            fmt::format(R"(grid = ["blocks"]
cooperative = true
parameters = {{ block_size_x = [256], blocks = [16, 50000] }}
arguments = [{}, {}, {}, {}])",
                                        doubledOutput, randomInput, factorOfTwo, wholeCount)) ==
          Json{{"ok", 1}, {"launch_error", 1}});
    CHECK_THAT(launcher.sandbox.results().dump(), Contains("needs all 50000 blocks"));
}

TEST_CASE("a cooperative kernel synchronises its whole grid") {
    if (!hasCuda()) return;
    Sandbox sandbox;
    sandbox.write("k.cu", R"(#include <cooperative_groups.h>
__global__ void reverse(int* data) {
    const auto grid = cooperative_groups::this_grid();
    const int mine = data[grid.thread_rank()];
    grid.sync();
    data[grid.size() - 1 - grid.thread_rank()] = mine;
})");
    sandbox.write("p.hone.toml", R"(format = 1
[kernel.reverse]
source = "k.cu"
problem_size = [2048]
cooperative = true
parameters = { block_size_x = [128, 256] }
arguments = [{ name = "data", type = "int32", size = 2048, fill = "i", expect = "2047 - i" }])");
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}});
}

TEST_CASE("the example with a tensor map and clusters tunes") {
    if (!hasCuda()) return;
    Sandbox sandbox;
    const auto project = sourceFolder() / "resources/examples/tma/tma.hone.toml";
    const Output output = sandbox.hone("tune '" + project.string() +
                                       "' --strategy random --budget 12 --db p.hone.db --json");
    if (sandbox.results().dump().find("sm_90 or higher") != std::string::npos) {
        reportSkip("the tests that need a CUDA device with sm_90 or later");
        return;
    }
    INFO(output.err);
    CHECK(output.json()["counts"] == Json{{"ok", 12}});
}
