#include "core/base/hash.h"
#include "tests/cli/amd_double.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

constexpr const char* twentyChoices =
    R"toml(parameters = { block_size_x = [64, 256], spare = "range(10)" })toml";
constexpr const char* onBoth = "tune p.hone.toml --json --device hip:0 --device hip:1";

}  // namespace

TEST_CASE("two devices run the same job at once, and when one dies the other finishes",
          "[shared]") {
    if (!hasHiprtc()) return;
    AmdDouble amd(2);
    amd.setLaunchMilliseconds(5);
    amd.killAfter(1, 20);
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, twentyChoices);
    const pid_t process = sandbox.start(onBoth);
    REQUIRE(eventually([&] { return amd.launches(1) > 0; }));
    const std::size_t firstSoFar = amd.launches(0);
    const Output output = sandbox.finish(process);
    CHECK(firstSoFar < amd.launches(0));
    CHECK(output.status == 1);
    CHECK_THAT(output.err, Contains("hip:1 failed"));
    const Json devices = output.json()["devices"];
    CHECK(devices[0]["counts"] == Json{{"ok", 20}});
    CHECK(devices[1]["error"].is_string());
}

TEST_CASE("identical devices share a search, and a death costs no result", "[shared]") {
    if (!hasHiprtc()) return;
    const int victim = GENERATE(0, 1);
    AmdDouble amd(2);
    amd.setLaunchMilliseconds(2);
    amd.killAfter(victim, 12);
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, twentyChoices);
    const Output output = sandbox.hone(std::string(onBoth) + " --share");
    INFO(output.err);
    REQUIRE(output.status == 0);
    CHECK(output.json()["counts"] == Json{{"ok", 20}});
    CHECK(output.json()["run"]["device"] == "hip:0+hip:1");
    CHECK(output.json()["best"]["parameters"]["block_size_x"] == 256);
    CHECK(amd.launches(victim) == 12);
    CHECK_THAT(output.err, Contains("hip:" + std::to_string(victim) + " is lost"));
}

TEST_CASE("a shared search resumes on its devices in any order", "[shared]") {
    if (!hasHiprtc()) return;
    const AmdDouble amd(2);
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, "parameters = { block_size_x = [64, 256] }");
    sandbox.tune("--share --device hip:0 --device hip:1");
    CHECK(sandbox.tune("--share --device hip:1 --device hip:0")["reused"] == 2);
}

TEST_CASE("a device that dies leaves its part of a shared suite to the other", "[shared]") {
    if (!hasHiprtc()) return;
    AmdDouble amd(2);
    amd.setLaunchMilliseconds(20);
    amd.killAfter(1, 2);
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, "");
    const std::string project = readFile(sandbox.path() / "p.hone.toml");
    std::string kernels = "format = 1\n";
    for (const std::string name : {"a", "b", "c", "d"})
        kernels +=
            "[kernel." + name + "]\nentry = \"scale\"\n" + project.substr(project.find("source"));
    sandbox.write("p.hone.toml", kernels);
    AmdDouble::giveCeilings(Sandbox::cache());
    const Output output =
        sandbox.hone("suite p.hone.toml --share --device hip:0 --device hip:1 --json");
    INFO(output.err << output.out);
    CHECK(output.status == 0);
    CHECK(output.json().size() == 4);
}

TEST_CASE("a shared vote still finds the odd one out", "[shared]") {
    Sandbox sandbox;
    sandbox.writeProject(
        "cl", "__kernel void k(__global int* y) { y[get_global_id(0)] = get_global_id(0) + odd; }",
        R"toml(problem_size = [256]
arguments = [{ name = "y", type = "int32", size = 256 }]
defines = { odd = "int(spare == 0)" }
parameters = { spare = "range(6)" })toml");
    setenv("POCL_DEVICES", "pthread pthread", 1);
    const Json summary = sandbox.tune("--device opencl:0 --device opencl:1 --share");
    unsetenv("POCL_DEVICES");
    CHECK(summary["counts"] == Json{{"ok", 5}, {"wrong", 1}});
    CHECK(sandbox.hone("tune p.hone.toml --device opencl:0 --device opencl:0").status == 2);
    CHECK(sandbox.hone("tune p.hone.toml --share").status == 2);
}
