#include <csignal>

#include "core/store/store.h"
#include "tests/cli/amd_double.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

TEST_CASE("energy is measured only where it could reach the front", "[energy]") {
    if (!hasHiprtc()) return;
    AmdDouble amd;
    amd.addNvml();
    amd.setLaunchMilliseconds(1);
    Sandbox sandbox;
    // On the double's clock, the second takes 100 times as long.
    AmdDouble::writeProject(sandbox, R"(parameters = { block_size_x = [1024, 1] }
grid = ["4 if block_size_x == 1024 else 100000"]
objective = ["time_ms", "energy_mj"])");
    sandbox.write("order.csv", "block_size_x\n1024\n1\n");
    const Json summary = sandbox.tune("--configurations order.csv");
    REQUIRE(summary["front"].size() == 1);
    CHECK(sandbox.results().at(1)["energy_mj"].is_null());
    const Json& best = summary["best"];
    CHECK(best["power_w"].get<double>() == Approx(300).epsilon(0.1));
    CHECK(best["energy_mj"] > 270);
    CHECK(best["energy_error_mj"] >= 0);

    const Store store(sandbox.path() / "p.hone.db");
    const Run run = store.runs().back();
    const std::vector<Reading> readings = store.readings(run).at("hip:0");
    CHECK(readings.back().watts == 300);
    CHECK(readings.back().throttle == throttle::Power);
    CHECK(readings.back().seconds <= run.seconds);
    CHECK(store.operations(run).at("hip:0").back().name == "scale");
    CHECK(store.activities(run).back().result > 0);
    CHECK(sandbox.tune("--configurations order.csv")["reused"] == 2);
}

TEST_CASE("what a wrong leader kept from being measured can still win", "[energy]") {
    if (!hasHiprtc()) return;
    AmdDouble amd;
    amd.addNvml();
    Sandbox sandbox;
    AmdDouble::writeProject(
        sandbox, "parameters = { block_size_x = [1024, 2, 1] }\nobjective = \"energy_mj\"",
        "2 + (block_size_x == 1024)");
    std::string project = readFile(sandbox.path() / "p.hone.toml");
    const std::string expectation = R"(, expect = "2 * x[i]")";
    sandbox.write("p.hone.toml", project.erase(project.find(expectation), expectation.size()));
    sandbox.write("order.csv", "block_size_x\n1024\n2\n1\n");
    const Json summary = sandbox.tune("--configurations order.csv");
    CHECK(summary["counts"] == Json{{"ok", 2}, {"wrong", 1}});
    CHECK(summary["best"]["energy_mj"] > 0);
}

TEST_CASE("a stuck energy counter gives way to the power sensor", "[energy]") {
    if (!hasHiprtc()) return;
    const AmdDouble amd;
    amd.addAmdSmi();
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, "parameters = { block_size_x = [256] }");
    const Output output = sandbox.hone("run p.hone.toml --energy --json");
    CHECK(output.json()["power_w"] == 170);
    CHECK_THAT(output.err, Contains("energy counter disagrees"));
    CHECK_THAT(sandbox.hone("run p.hone.toml --counters").err,
               Contains("Counters cannot be measured"));
}

TEST_CASE("clocks change only by permission, and are always restored", "[energy]") {
    if (!hasHiprtc()) return;
    AmdDouble amd;
    amd.addNvml();
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox,
                            "parameters = { block_size_x = [256], gpu_clock_mhz = [1000, 9000], "
                            "power_limit_w = [200] }");
    const std::string allowed = "tune p.hone.toml --json --fresh --allow-clock-changes";
    const auto changed = [&] { return exists(amd.folder() / "clock"); };
    const auto restored = [&] {
        return !changed() && readFile(amd.folder() / "limit") == "350000";
    };

    const Output refused = sandbox.hone("tune p.hone.toml");
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Contains("--allow-clock-changes"));
    CHECK(!exists(amd.folder() / "changes"));

    CHECK(sandbox.hone(allowed).json()["counts"] == Json{{"ok", 1}, {"launch_error", 1}});
    CHECK_THAT(readFile(amd.folder() / "changes"), Contains("clock 1000\nlimit 200000\n"));
    CHECK(restored());

    amd.setLaunchMilliseconds(5000);
    const auto startAndHold = [&] {
        const pid_t process = sandbox.start(allowed);
        REQUIRE(
            eventually([&] { return changed() && readFile(amd.folder() / "limit") == "200000"; }));
        return process;
    };
    for (const int signal : {SIGINT, SIGKILL}) {
        const pid_t process = startAndHold();
        kill(process, signal);
        sandbox.finish(process);
        CHECK(eventually([&] { return sandbox.processes().empty(); }));
        CHECK(restored());
    }

    // With the guardian gone too, the next Hone to use the device finds the journal.
    const pid_t process = startAndHold();
    kill(sandbox.processes("guardian").at(0), SIGKILL);
    for (const pid_t each : sandbox.processes()) kill(each, SIGKILL);
    sandbox.finish(process);
    CHECK(changed());
    amd.setLaunchMilliseconds(0);
    const std::string knobs = readFile(sandbox.path() / "p.hone.toml");
    AmdDouble::writeProject(sandbox, "parameters = { block_size_x = [256] }");
    CHECK(sandbox.hone("run p.hone.toml").status == 0);
    CHECK(restored());

    sandbox.write("p.hone.toml", knobs);
    writeFile(amd.folder() / "not-root", "");
    CHECK_THAT(sandbox.hone(allowed).err, Contains("only root may"));
}

TEST_CASE("a sweep over a few clocks rules out those that waste energy", "[energy]") {
    if (!hasHiprtc()) return;
    AmdDouble amd;
    amd.addNvml();
    Sandbox sandbox;
    AmdDouble::writeProject(sandbox, R"toml(objective = "energy_mj"
parameters = { block_size_x = [256], gpu_clock_mhz = "range(500, 2001, 100)" })toml");
    const Json summary = sandbox.tune("--allow-clock-changes --budget 1");
    // The double is as fast at any clock, so the lowest is best.
    CHECK_THAT(summary["notes"].dump(), Contains("gpu_clock_mhz from 500 to"));
    CHECK(summary["best"]["parameters"]["gpu_clock_mhz"] <= 900);
}
