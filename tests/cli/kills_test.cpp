#include <catch2/catch.hpp>
#include <csignal>
#include <random>
#include <set>
#include <thread>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

/// Every third `stage` is wrong in one element, and quicker. Each needs a compile of its own.
void writeStages(Sandbox& sandbox, const std::string& file) {
    const std::string body = R"(
    volatile int left = stage % 3 == 0 ? 0 : 500;
    while (left > 0) --left;
    for (int i = 0; i < 64; ++i) y[i] = i + (stage % 3 == 0 && i == stage % 64);
})";
    const bool onHost = file.ends_with(".c");
    sandbox.write(file,
                  (onHost ? "void k(int* y) {" : "__kernel void k(__global int* y) {") + body);
    sandbox.write("p.hone.toml", "format = 1\n[kernel.k]\nsource = \"" + file + R"toml("
cache = "warm"
arguments = [{ name = "y", type = "int32", size = 64, expect = "i" }]
parameters = { stage = "range(100000)" }
)toml" + (onHost ? "" : "grid = [1]\nblock = [1]"));
}

/// The stages that any run in the database has a result for. Each must have its true status.
std::set<int> finishedStages(Sandbox& sandbox) {
    std::set<int> stages;
    if (!exists(sandbox.path() / "p.hone.db")) return stages;
    const Output output = sandbox.hone("export p.hone.db --format json");
    if (output.err.find("no run") != std::string::npos) return stages;
    INFO(output.err);
    REQUIRE(output.status == 0);
    for (const Json all = output.json(); const Json& run : all["runs"]) {
        for (const Json& result : run["results"]) {
            const int stage = result["parameters"]["stage"];
            if (result["status"] != (stage % 3 == 0 ? "wrong" : "ok")) FAIL(result.dump());
            stages.insert(stage);
        }
    }
    return stages;
}

/// Each round kills one of a run's processes, compilers included, and a little later the run.
void killAtRandom(const std::string& file, int rounds) {
    Sandbox sandbox;
    writeStages(sandbox, file);
    std::mt19937 random(rounds);
    const auto pause = [&](int most) {
        std::this_thread::sleep_for(std::chrono::milliseconds(random() % most));
    };
    const std::string command = "tune p.hone.toml --strategy random";
    std::set<int> kept;
    for (int round = 0; round < rounds; ++round) {
        CAPTURE(file, round);
        const pid_t tuning = sandbox.start(command);
        pause(1200);
        const std::set<int> seen = round % 2 == 0 ? kept : finishedStages(sandbox);
        const std::vector<pid_t> victims = sandbox.processes();
        REQUIRE_FALSE(victims.empty());
        kill(victims[random() % victims.size()], random() % 4 == 0 ? SIGTERM : SIGKILL);
        pause(400);
        kill(tuning, SIGKILL);
        sandbox.finish(tuning);
        REQUIRE(eventually([&] { return sandbox.processes().empty(); }));
        kept = finishedStages(sandbox);
        REQUIRE(std::ranges::includes(kept, seen));
    }
    const Json last = sandbox.tune("--strategy random --budget " + std::to_string(kept.size() + 4));
    CHECK(last["reused"] == kept.size());
    CHECK(last["best"]["parameters"]["stage"].get<int>() % 3 != 0);
    CHECK(finishedStages(sandbox).size() == kept.size() + 4);
}

}  // namespace

TEST_CASE("kills at random moments lose nothing, blame nothing and leave nothing", "[kills]") {
    killAtRandom("k.c", 4);
}

TEST_CASE("nor do 200 of them", "[.][long]") {
    killAtRandom(GENERATE("k.c", "k.cl"), 100);
}

TEST_CASE("a compiler whose own child is killed blames no configuration", "[kills]") {
    Sandbox sandbox;
    // The assembler that GCC finds first dies the first time that it meets stage 1.
    sandbox.write("bin/as", R"(#!/bin/sh
for word; do
    case $word in *.s) grep -q stage_1 "$word" && mkdir "$0.killed" && kill -9 $$ ;; esac
done
exec /usr/bin/as "$@"
)");
    permissions(sandbox.path() / "bin/as", std::filesystem::perms::owner_all);
    sandbox.write("k.c", "#if stage == 1\nint stage_1 = 1;\n#endif\nvoid k(int* y) { *y = 1; }");
    sandbox.write("p.hone.toml", R"(format = 1
[kernel.k]
source = "k.c"
arguments = [{ name = "y", type = "int32", size = 1, expect = 1 }]
parameters = { stage = [0, 1] }
options = ["-B)" + (sandbox.path() / "bin").string() +
                                     "\"]");
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}});
    CHECK(exists(sandbox.path() / "bin/as.killed"));
}
