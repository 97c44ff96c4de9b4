#include <csignal>
#include <set>

#include "core/base/command.h"
#include "tests/cli/amd_double.h"
#include "tests/cli/sandbox.h"
#include "tests/cli/servers.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

constexpr const char* spinning =
    R"(__kernel void k(__global float* y, __global const float* x, int spins) {
    volatile int left = spins;
    while (left > 0) --left;
    y[get_global_id(0)] = x[get_global_id(0)];
})";

void writeSpinning(Sandbox& sandbox, int count) {
    const std::vector<float> data(256, 1.5F);
    sandbox.write("x.bin",
                  {reinterpret_cast<const char*>(data.data()), data.size() * sizeof(float)});
    sandbox.writeProject("cl", spinning,
                         R"(problem_size = [256]
arguments = [{ name = "y", type = "float32", size = 256, expect = 1.5 },
             { name = "x", type = "float32", size = 256, fill = { file = "x.bin" } },
             { name = "spins", type = "int32", value = "10000 + spare" }]
parameters = { spare = "range()" +
                             std::to_string(count) + ")\" }");
}

}  // namespace

TEST_CASE("a device over SSH tunes, and a cut connection loses no result", "[remote]") {
    Servers servers;
    if (!servers.startSshd()) return;
    Sandbox sandbox;
    writeSpinning(sandbox, 60);
    CHECK_THAT(sandbox.hone("devices far").out, Contains("far/opencl:0"));

    const std::string command =
        "tune p.hone.toml --json --strategy exhaustive --device far/opencl:0";
    const pid_t process = sandbox.start(command);
    REQUIRE(eventually([&] { return sandbox.results().size() >= 3; }));
    kill(sandbox.processes("BatchMode").at(0), SIGKILL);
    const Output cut = sandbox.finish(process);
    CHECK(cut.status == 1);
    CHECK_THAT(cut.err, Contains("the connection to far was lost"));
    const std::size_t finished = sandbox.results().size();
    const std::filesystem::path kept = servers.path() / "cache/hone/binaries";
    const std::string input = readFile(sandbox.path() / "x.bin");
    std::filesystem::path inputThere;
    for (const auto& file : std::filesystem::recursive_directory_iterator(kept)) {
        if (file.is_regular_file() && readFile(file).ends_with(input)) inputThere = file;
    }
    const auto sent = last_write_time(inputThere);

    const Json resumed = sandbox.hone(command).json();
    CHECK(resumed["counts"] == Json{{"ok", 60}});
    CHECK(resumed["reused"] == finished);
    CHECK(resumed["run"]["device"] == "far/opencl:0");
    CHECK(last_write_time(inputThere) == sent);
    CHECK(eventually([&] { return is_empty(servers.path() / "cache/hone/scratch"); }));
}

TEST_CASE("a host that cannot serve says why", "[remote]") {
    Servers servers;
    if (!servers.startSshd()) return;
    Sandbox sandbox;
    const auto older = servers.write(
        "it's old", "#!/bin/sh\nprintf '\\nHone is listening: hone 0.0.1 protocol 1\\n'\n");
    permissions(older, std::filesystem::perms::owner_all);
    servers.write("hone/hosts.toml",
                  "[far]\nhone = \"" + older.string() + "\"\n[near]\nhone = \"/no/hone\"");
    CHECK_THAT(sandbox.hone("devices far").err, Contains("far has hone 0.0.1 protocol 1"));
    CHECK_THAT(sandbox.hone("devices near").err,
               Contains("cannot start Hone on near") && Contains("/no/hone"));
    CHECK(sandbox.hone("devices -- -oProxyCommand=false").status == 2);
}

TEST_CASE("Slurm spreads a search, and a lost step's work goes to the other", "[remote]") {
    if (!hasHiprtc()) return;
    Servers servers;
    if (!servers.startSlurm()) return;
    AmdDouble amd(2);
    amd.setLaunchMilliseconds(5);
    Sandbox sandbox;
    AmdDouble::writeProject(
        sandbox, R"toml(parameters = { block_size_x = [64, 256], spare = "range(20)" })toml");
    CHECK_THAT(sandbox.hone("tune p.hone.toml --slurm").err, Contains("inside an allocation"));
    const CommandOutput job = runProgram({{"salloc", "--no-shell", "--nodes=1"}});
    REQUIRE(job.failure.empty());
    servers.setVariable("SLURM_JOB_ID", "1");
    servers.setVariable("SLURM_JOB_NODELIST", "node1");

    const pid_t process = sandbox.start("tune p.hone.toml --json --strategy exhaustive --slurm");
    REQUIRE(eventually([&] { return amd.launches(0) > 10 && amd.launches(1) > 10; }));
    // Step 0 listed the devices.
    REQUIRE(runProgram({{"scancel", "--signal=KILL", "1.1"}}).failure.empty());
    const Output output = sandbox.finish(process);
    INFO(output.err);
    REQUIRE(output.status == 0);
    CHECK(output.json()["counts"] == Json{{"ok", 40}});
    CHECK(output.json()["run"]["device"] == "slurm:node1/hip:0+slurm:node1/hip:1");
    CHECK_THAT(output.err, Contains("is lost, and the other devices take over"));

    // The job's time limit comes as SIGTERM.
    const pid_t limited =
        sandbox.start("tune p.hone.toml --json --strategy exhaustive --slurm --db limited.db");
    const std::size_t before = amd.launches(0);
    REQUIRE(eventually([&] { return amd.launches(0) > before + 30; }));
    kill(limited, SIGTERM);
    const Json stopped = sandbox.finish(limited).json();
    CHECK(stopped["run"]["state"] == "stopped");
    CHECK(sandbox.hone("export limited.db --format json").json()["runs"][0]["results"].size() ==
          stopped["counts"]["ok"]);
}

TEST_CASE("devices that share a suite run each kernel once, also when one is lost", "[remote]") {
    Servers servers;
    if (!servers.startSshd()) return;
    Sandbox sandbox;
    const pid_t process = sandbox.start(
        "suite --groups Stream --size 1000 --reps 2 --share --device far/host --device near/host "
        "--json");
    REQUIRE(eventually([&] { return exists(sandbox.path() / "suite.hone.db"); }));
    kill(sandbox.processes("BatchMode").at(0), SIGKILL);
    const Output output = sandbox.finish(process);
    INFO(output.err);
    CHECK(output.status == 0);
    std::multiset<std::string> kernels;
    for (const Json& line : output.json())
        kernels.insert(line["kernel"].get<std::string>() + " " + line["status"].get<std::string>());
    CHECK(kernels == std::multiset<std::string>{"Stream_ADD ok", "Stream_COPY ok", "Stream_DOT ok",
                                                "Stream_MUL ok", "Stream_TRIAD ok"});
}
