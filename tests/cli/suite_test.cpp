#include <catch2/catch.hpp>
#include <set>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

/// A suite of a user's own, in which `tuned` is wrong unless `right` is 1.
void writeOwnSuite(Sandbox& sandbox) {
    sandbox.write("k.kernel", R"(#include <hone/portable.h>
HONE_KERNEL void add(HONE_GLOBAL int* y, int n) {
    if (HONE_INDEX_X < n) y[HONE_INDEX_X] += right;
})");
    sandbox.write("k.c", "void add(int* y, int n) { while (n--) y[n] += 1; }");
    sandbox.write("p.hone.toml", R"toml([template.adding]
source = "k.kernel"
entry = "add"
timing = "reps"
reference = "host"
constants = { size = 1000, reps = 10 }
problem_size = ["size"]
bytes = "8 * size"
checksum = "sum(y)"
arguments = [{ name = "y", type = "int32", size = "size", fill = "random", timing_fill = 5, access = "read_write" },
             { name = "n", type = "int32", value = "size" }]
variants.host.source = "k.c"
variants.base.defines = { right = 1 }
[kernel.ONE]
template = "adding"
group = "=Mine"
features = ["Forall"]
variants.tuned.parameters = { right = [2, 1] }
[kernel.TWO]
template = "adding"
constants = { size = 50 }
)toml");
}

std::string namesIn(const Json& results) {
    std::string names;
    for (const Json& result : results)
        names +=
            result["kernel"].get<std::string>() + "/" + result["variant"].get<std::string>() + " ";
    return names;
}

}  // namespace

TEST_CASE("a suite is selected by name, group, feature and variant", "[suite]") {
    Sandbox sandbox;
    writeOwnSuite(sandbox);
    const auto plan = [&](const std::string& words) {
        return sandbox.hone("suite p.hone.toml --dry-run --json " + words);
    };
    CHECK(namesIn(plan("--kernels two").json()) == "TWO/host TWO/base ");
    CHECK(namesIn(plan("--groups =mine --exclude-variants host base").json()) ==
          "=Mine_ONE/tuned ");
    CHECK(namesIn(plan("--kernels TWO --features forall --variants base").json()) ==
          "=Mine_ONE/base TWO/base ");
    CHECK(namesIn(plan("--exclude-features Forall --variants base").json()) == "TWO/base ");
    const Json scaled =
        plan("--kernels TWO --variants base --size-factor 0.5,3 --rep-factor 0.25").json();
    CHECK(scaled[0]["size"] == 25);
    CHECK(scaled[1]["bytes"] == 1200);
    CHECK(scaled[1]["reps"] == 2);
    CHECK_THAT(plan("--kernels TOW").err, Contains("no kernel or group 'TOW'"));
    CHECK(plan("--kernels TWO --variants tuned").status == 2);
    CHECK(plan("--size-factor -1").status == 2);
    CHECK_FALSE(exists(sandbox.path() / "p.hone.db"));
}

TEST_CASE("a suite checks, tunes, compares and reports", "[suite]") {
    Sandbox sandbox;
    writeOwnSuite(sandbox);
    const Output first = sandbox.hone("suite p.hone.toml --kernels ONE --json");
    CHECK(first.status == 1);
    REQUIRE(first.json().size() == 2);
    CHECK(first.json()[0]["checksum"] == 1000 * (5 + 10));
    CHECK(first.json()[0]["ceiling_share"] > 0);
    CHECK(first.json()[1]["status"] == "wrong");
    CHECK(first.json()[1]["us_per_rep"].is_null());

    CHECK(sandbox.hone("suite p.hone.toml --kernels ONE --tune --save-winners w.json").status == 0);
    CHECK_THAT(readFile(sandbox.path() / "w.json"), Contains(R"("parameters":{"right":1})"));
    CHECK(sandbox.hone("label p.hone.db --run 1 --label mine").status == 0);
    const Json later =
        sandbox.hone("suite p.hone.toml --kernels ONE --baseline 1 --json --csv out").json();
    CHECK(later[1]["parameters"] == "right=1");
    CHECK(later[0]["speedup"].get<double>() == Approx(first.json()[0]["us_per_rep"].get<double>() /
                                                      later[0]["us_per_rep"].get<double>()));
    CHECK(later[1]["speedup"].is_null());
    CHECK(sandbox.hone("suite p.hone.toml --show 3 --baseline 1 --json").json() == later);
    CHECK_THAT(readFile(sandbox.path() / "out/speedup.csv"),
               Contains("\n'=Mine_ONE , ") && Contains("Not run\n"));
    CHECK_THAT(readFile(sandbox.path() / "out/kernels.csv"), Contains("1000 ,   10 ,"));
}

TEST_CASE("every variant of the built-in suite is right at small and awkward sizes",
          "[suite][built-in]") {
    Sandbox sandbox;
    for (const Json& device : sandbox.hone("devices --json").json()) {
        const Output output = sandbox.hone(
            "suite --size 1 257 10007 --reps 2 --passes 1 --warm-up 0 --json --device " +
            device["id"].get<std::string>());
        INFO(device["id"] << output.err);
        std::set<std::string> kernels;
        for (const Json& result : output.json()) {
            INFO(result);
            CHECK((result["status"] == "ok" && result["checked"] == true));
            kernels.insert(result["kernel"]);
        }
        CHECK(kernels.size() == 53);
    }
}

TEST_CASE("the built-in suite compiles for CUDA and HIP", "[suite][built-in]") {
    const std::string target = GENERATE("sm_90", "gfx942");
    if (target == "gfx942" && !hasHiprtc()) return;
    const Output output = Sandbox().hone("suite --target " + target);
    INFO(output.out << output.err);
    CHECK(output.status == 0);
    CHECK_THAT(output.out, Contains("lambda"));
}

TEST_CASE("one kernel's fault doesn't end a suite, and a variant cannot vouch for itself",
          "[suite]") {
    Sandbox sandbox;
    sandbox.write("k.c", R"(
void broken(int* y, int rep) { *(volatile int*)0 = 1; }
void right(int* y, int rep) { y[rep] = rep + 7; }
void late(int* y, int rep) { y[0] = rep + 7; }
void stray(int* y, int rep) { y[rep < 2 ? rep : 4] = rep + 7; }
double timed(int* y, int rep) { y[rep] = rep + 7; return 5; })");
    sandbox.write("p.hone.toml", R"toml([template.t]
source = "k.c"
timing = "reps"
constants = { reps = 4 }
arguments = [{ name = "y", type = "int32", size = 4 }]
steps = [{ arguments = ["y", "int32(rep)"] }]
[kernel.a]
template = "t"
reference = "broken"
variants = { broken.entry = "broken" }
[kernel.b]
template = "t"
reference = "right"
variants = { right.entry = "right", late.entry = "late", stray.entry = "stray", timed.entry = "timed" }
[kernel.right]
template = "t"
parameters = { spare = [1, 2] }
default = { spare = 1 })toml");
    const Json results = sandbox.hone("suite p.hone.toml --json").json();
    REQUIRE(results.size() == 6);
    CHECK_THAT(results[0]["message"], Contains("the reference failed"));
    CHECK(results[1]["status"] == "ok");
    CHECK_THAT(results[2]["message"], Contains("y[0] is 8, expected 7"));
    CHECK_THAT(results[3]["message"], Contains("while it was timed, it wrote y[4]"));
    CHECK(results[4]["us_per_rep"] == 5000);
    CHECK(results[5]["checked"] == false);
}
