#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "core/data/npy.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

/// "status: message" for each value of the parameter `mode`.
std::map<int, std::string> verdicts(Sandbox& sandbox) {
    std::map<int, std::string> found;
    for (const Json& result : sandbox.results()) {
        found[result["parameters"]["mode"]] =
            result["status"].get<std::string>() + ": " + result.value("message", "");
    }
    return found;
}

/// Doubles the inside of x. Each mode from 1 on has one fault.
constexpr const char* interiorKernel = R"(
__kernel void k(__global float* y, __global float* x) {
    const int i = get_global_id(0);
    if (i > 0 && i < 999) y[i] = 2 * x[i] * (mode == 1 && i == 500 ? 1.002f : 1);
    if (mode == 2 && i == 0) y[0] = 0;
    if (mode == 3 && i == 0) y[1000] = 0;
    if (mode == 4 && i == 0) x[0] = 7;
}
__kernel void plain(__global float* y, __global float* x) {
    const int i = get_global_id(0);
    if (i > 0 && i < 999) y[i] = x[i] + x[i];
})";

std::string interiorProject(const std::string& kernelKeys, const std::string& outputKeys,
                            const std::string& parameters) {
    return fmt::format(R"toml({}
problem_size = [1000]
arguments = [{{ name = "y", type = "float32", size = 1000 {} }},
             {{ name = "x", type = "float32", size = 1000, fill = "uniform(1, 2)" }}]
[kernel.k.parameters]
{})toml",
                       kernelKeys, outputKeys, parameters);
}

}  // namespace

TEST_CASE("the axpy case is right in every configuration") {
    Sandbox sandbox;
    sandbox.copyCase(GENERATE(from_range(languages())), "axpy");
    CHECK(sandbox.hone("space p.hone.toml --json").json()["cartesian"] == 16);
    const Json summary = sandbox.tune();
    CHECK(summary["counts"] == Json{{"ok", 13}});
    CHECK(summary["best"]["gb_per_s"] ==
          Approx(12 * 1000003 / summary["best"]["time_ms"].get<double>() / 1e6));
    CHECK(summary["best"]["time_error_ms"] > 0);
    CHECK(summary["finalists"][0]["parameters"] == summary["best"]["parameters"]);
    CHECK(sandbox.tune()["reused"] == 13);

    REQUIRE(sandbox.hone("run p.hone.toml --set tile=4 --save after --save-inputs before").status ==
            0);
    const auto element = [&](const char* file) {
        const NpyArray array = parseNpy(readFile(sandbox.path() / file), {});
        return reinterpret_cast<const float*>(array.bytes.data())[20];
    };
    CHECK(element("after/y.npy") == Approx(element("before/y.npy") + 0.5 * (20 % 17 - 8)));
}

TEST_CASE("each fault of the faults case is told apart, and tuning goes on after it") {
    Sandbox sandbox;
    sandbox.copyCase(GENERATE(from_range(languages())), "faults");
    const Json summary = sandbox.tune();
    CHECK(summary["counts"] ==
          Json{{"ok", 2}, {"wrong", 6}, {"compile_error", 2}, {"crash", 2}, {"timeout", 2}});
    CHECK(summary["best"]["parameters"]["mode"] == 0);
    const auto found = verdicts(sandbox);
    CHECK_THAT(found.at(2), Contains("out[65536]"));
    CHECK_THAT(found.at(3), Contains("left unwritten"));
    CHECK_THAT(found.at(4), Contains("faults.cl") && Contains("13"));
    for (const Json& result : sandbox.results())
        CHECK(result["time_ms"].is_null() == (result["status"] != "ok"));

    CHECK(sandbox.tune()["reused"] == 14);
    std::string project = readFile(sandbox.path() / "p.hone.toml");
    sandbox.write("p.hone.toml", project.replace(project.find("\"2s\""), 4, "\"2.1s\""));
    CHECK(sandbox.tune()["reused"] == 12);
}

TEST_CASE("every kind of reference catches one wrong element and stray writes") {
    const auto [kernelKeys, outputKeys, checking] =
        GENERATE(table<std::string, std::string, std::string>({
            {"", R"(, expect = "2 * x[i]", where = "0 < i < 999")", "reference"},
            {R"(reference = { entry = "plain" })", "", "reference"},
            {"default = { mode = 0 }", "", "default"},
        }));
    Sandbox sandbox;
    sandbox.writeProject(GENERATE(from_range(languages())), interiorKernel,
                         interiorProject(kernelKeys, outputKeys, "mode = [0, 1, 2, 3, 4, -1]"));
    CHECK(sandbox.tune()["run"]["checking"] == checking);
    const auto found = verdicts(sandbox);
    CHECK(found.at(0) == "ok: ");
    CHECK(found.at(-1) == "ok: ");
    CHECK_THAT(found.at(1), Contains("wrong: y[500]"));
    CHECK_THAT(found.at(2), Contains("y[0] is 0, expected it to stay untouched"));
    CHECK_THAT(found.at(3), Contains("y[1000], outside"));
    CHECK_THAT(found.at(4), Contains("x[0], which is read-only"));
}

TEST_CASE("with no reference the majority decides, even against the first results") {
    Sandbox sandbox;
    const std::string language = GENERATE(from_range(languages()));
    sandbox.writeProject(language, interiorKernel,
                         interiorProject("", "", "mode = [1, 2, 0, -1, -2]"));
    CHECK(sandbox.tune("--strategy exhaustive --budget 1")["counts"] == Json{{"ok", 1}});
    const Json tie = sandbox.tune("--strategy exhaustive --budget 2");
    CHECK(tie["counts"] == Json{{"wrong", 2}});
    CHECK(tie["reused"] == 1);
    CHECK(sandbox.tune("--strategy exhaustive")["counts"] == Json{{"ok", 3}, {"wrong", 2}});
    CHECK_THAT(verdicts(sandbox).at(1), Contains("wrong"));
    CHECK_THAT(sandbox.hone("tune p.hone.toml --strategy exhaustive").out,
               Contains("only cross-checked") && Contains("5 reused"));
}

TEST_CASE("agreement on a constant output is called what it is") {
    Sandbox sandbox;
    sandbox.writeProject(
        "cl",
        "__kernel void k(__global float* y, __global float* x) { y[get_global_id(0) % 1000] = 0; }",
        interiorProject("", "", "mode = [0, 1]"));
    CHECK_THAT(sandbox.tune()["notes"].dump(), Contains("proves nothing"));

    sandbox.writeProject("cl",
                         "__kernel void k(__global float* y, __global float* x) { int i = "
                         "get_global_id(0) % 1000; y[i] = x[i] * (mode > 2); }",
                         interiorProject("", "", "mode = [0, 1, 2, 3, 4]"));
    CHECK(sandbox.tune()["best"]["parameters"]["mode"] > 2);
    CHECK_THAT(verdicts(sandbox).at(0), Contains("wrong: its output is constant"));
}

TEST_CASE("a statement checks partial sums whose number depends on the grid") {
    Sandbox sandbox;
    sandbox.writeProject(GENERATE(from_range(languages())), R"(
__kernel void k(__global float* partial, __global const float* x, int n) {
    __local float sums[block_size_x];
    const int i = get_global_id(0);
    sums[get_local_id(0)] = i < n - 10 * mode ? x[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) > 0) return;
    float sum = 0;
    #pragma unroll loop_unroll_factor
    for (int j = 0; j < block_size_x; ++j) sum += sums[j];
    partial[get_group_id(0)] = sum;
})",
                         R"toml(
problem_size = [100000]
arguments = [{ name = "partial", type = "float32", size = "grid_size_x", check = "sum(partial) == sum(x)" },
             { name = "x", type = "float32", size = 100000, fill = "random" },
             { name = "n", type = "int32", value = 100000 }]
constraints = ["(loop_unroll_factor == 0) == (block_size_x == 32)"]
[kernel.k.parameters]
block_size_x = [32, 128]
loop_unroll_factor = [0, 4]
mode = [0, 1])toml");
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}, {"wrong", 2}});
    CHECK_THAT(verdicts(sandbox).at(1), Contains("but sum(x) is"));
}

TEST_CASE("integers of each width are compared exactly") {
    const auto [type, inKernel] = GENERATE(table<std::string, std::string>(
        {{"uint8", "unsigned char"}, {"int16", "short"}, {"int64", "long"}}));
    Sandbox sandbox;
    sandbox.writeProject(GENERATE(from_range(languages())),
                         fmt::format("__kernel void k(__global {}* y) {{ int i = get_global_id(0); "
                                     "y[i] = i - 9 + (mode && i == 255); }}",
                                     inKernel),
                         fmt::format(R"(problem_size = [256]
arguments = [{{ name = "y", type = "{}", size = 256, expect = "i - 9" }}]
parameters = {{ mode = [0, 1] }})",
                                     type));
    sandbox.tune();
    CHECK(verdicts(sandbox) ==
          std::map<int, std::string>{{0, "ok: "}, {1, "wrong: y[255] is 247, expected 246"}});
}

TEST_CASE("an integer tolerance ends with the type, and covers values that look like poison") {
    Sandbox sandbox;
    sandbox.writeProject("cl",
                         "__kernel void k(__global uchar* y) { int i = get_global_id(0); y[i] = "
                         "mode == 1 ? min(i + 1, 255) : i + mode / 2; }",
                         R"(problem_size = [256]
arguments = [{ name = "y", type = "uint8", size = 256, tolerance = { absolute = 1 } }]
default = { mode = 0 }
parameters = { mode = [0, 1, 2] })");
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}, {"wrong", 1}});
    CHECK(verdicts(sandbox).at(2) == "wrong: y[255] is 0, expected 254 to 255");
}

TEST_CASE("votes of different runs are never mixed") {
    Sandbox sandbox;
    sandbox.writeProject("cl", interiorKernel, interiorProject("", "", "mode = [1, 0, -1, -2]"));
    sandbox.write("list.csv", "mode\n0\n-1\n");
    const auto checkAll = [&] {
        sandbox.tune("--strategy exhaustive");
        for (const auto& [mode, verdict] : verdicts(sandbox))
            CHECK((verdict == "ok: ") == (mode != 1));
    };
    checkAll();
    CHECK(sandbox.tune("--configurations list.csv")["reused"] == 0);
    CHECK(sandbox.tune("--configurations list.csv")["reused"] == 2);
    checkAll();
}

TEST_CASE("a default configuration that breaks a problem's constraints is no reference") {
    Sandbox sandbox;
    sandbox.writeProject(
        "cl",
        "__kernel void k(__global float* y, __global float* x) { int i = get_global_id(0); if (i < "
        "1000) y[i] = min(mode, radius) * x[i]; }",
        interiorProject("default = { mode = 1 }\nconstraints = [\"mode >= radius\"]", "",
                        "radius = { values = [1, 2], changes_problem = true }\nmode = [1, 2, 3]"));
    const Json summary = sandbox.tune();
    CHECK(summary["counts"] == Json{{"ok", 5}});
    CHECK(summary["run"]["checking"] == "majority");
}

TEST_CASE("a parameter that changes the problem has a reference and a winner for each value") {
    Sandbox sandbox;
    sandbox.writeProject(
        GENERATE(from_range(languages())),
        "__kernel void k(__global float* y, __global float* x) { int i = "
        "get_global_id(0); if (i < 1000) y[i] = scale * x[i] + mode; }",
        interiorProject("default = { mode = 0 }", "",
                        "scale = { values = [2, 3], changes_problem = true }\nmode = [0, 1]"));
    const Json summary = sandbox.tune();
    CHECK(summary["counts"] == Json{{"ok", 2}, {"wrong", 2}});
    CHECK(summary["winners"].size() == 2);
}
