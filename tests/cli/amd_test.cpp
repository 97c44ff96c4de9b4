#include "tests/cli/amd_double.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

TEST_CASE("AMD devices are listed, or else what is missing") {
    if (!hasHiprtc()) return;
    Sandbox sandbox;
    {
        const AmdDouble amd(2);
        const Output output = sandbox.hone("devices");
        CHECK_THAT(output.out, Contains("hip:0") && Contains("hip:1") && !Contains("hip:2") &&
                                   Contains("AMD test double") && Contains("HIP 6.3.42134"));
    }
    const AmdDouble none(0);
    const Output output = sandbox.hone("devices");
    CHECK_THAT(output.out, !Contains("hip:0"));
    CHECK_THAT(output.err, Contains("HIP: ROCm found no AMD GPU"));
}

TEST_CASE("every outcome comes through HIP's launch path") {
    if (!hasHiprtc()) return;
    const AmdDouble amd;
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, R"(shared_bytes = "70000 if mode == 2 else 0"
parameters = { block_size_x = [64, 256], mode = [3, 2, 1, 0] })",
                            "3 if mode == 1 else 2", "65536 if mode == 3 else 4096");
    const Json summary = sandbox.tune("--device hip:0 --strategy exhaustive");
    CHECK(summary["counts"] == Json{{"ok", 2}, {"wrong", 2}, {"launch_error", 2}, {"crash", 2}});
    CHECK(summary["best"]["parameters"] == Json{{"block_size_x", 256}, {"mode", 0}});
    // 16 blocks, with the cost of the events taken out.
    CHECK(summary["best"]["time_ms"].get<double>() == Approx(0.016).epsilon(0.001));
    CHECK_THAT(sandbox.results().dump(),
               Contains("illegal memory access") && Contains("out[0] is"));
}

TEST_CASE("a finalist's time doesn't move with the cost of the events") {
    if (!hasHiprtc()) return;
    AmdDouble amd;
    amd.slowEventsLater(0.001);
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, "parameters = { block_size_x = [256] }");
    CHECK(sandbox.tune("--device hip:0")["best"]["time_ms"].get<double>() ==
          Approx(0.016).epsilon(0.001));
}

TEST_CASE("an erratic finalist gets more samples") {
    if (!hasHiprtc()) return;
    AmdDouble amd;
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, "parameters = { block_size_x = [256] }");
    const Json steady = sandbox.tune("--device hip:0")["best"];
    amd.setJitterMilliseconds(0.002);
    CHECK(sandbox.tune("--device hip:0 --fresh")["best"]["samples"] > steady["samples"]);
}

TEST_CASE("an erratic kernel of a suite gets more passes, unless their number is given") {
    if (!hasHiprtc()) return;
    AmdDouble amd;
    AmdDouble::giveCeilings(Sandbox::cache());
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, "parameters = { block_size_x = [256] }");
    const auto passes = [&](const std::string& options) {
        return sandbox.hone("suite p.hone.toml --device hip:0 --json " + options)
            .json()[0]["passes"];
    };
    CHECK(passes("") == 5);
    amd.setJitterMilliseconds(0.002);
    CHECK(passes("") > 5);
    CHECK(passes("--passes 5") == 5);
}

TEST_CASE("a dead AMD device stays dead, and its twin works on") {
    if (!hasHiprtc()) return;
    AmdDouble amd(2);
    amd.killAfter(1, 3);
    amd.setLaunchMilliseconds(1);
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, "parameters = { block_size_x = [64, 256] }");
    const Output dead = sandbox.hone("tune p.hone.toml --device hip:1");
    CHECK(dead.status == 1);
    CHECK_THAT(dead.err, Contains("unspecified launch failure"));
    CHECK(amd.launches(1) == 3);
    const Json summary = sandbox.tune("--device hip:0 --fresh");
    CHECK(summary["counts"] == Json{{"ok", 2}});
    CHECK(summary["best"]["time_ms"].get<double>() == Approx(1.016).epsilon(0.001));
}
