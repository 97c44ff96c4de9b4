#include <catch2/catch.hpp>
#include <csignal>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

constexpr const char* fillKernel = R"(#include "value.h"
__kernel void k(__global float* y, float a) {
    y[get_global_id(0)] = a * VALUE + 0 * stage;
})";

void writeFill(Sandbox& sandbox, const std::string& language, const std::string& keys,
               const std::string& kernel = fillKernel) {
    sandbox.write("value.h", "#define VALUE 2\n");
    sandbox.writeProject(language, kernel, R"(problem_size = [65536]
arguments = [{ name = "y", type = "float32", size = 65536, expect = "6" },
             { name = "a", type = "float32", value = 3 }]
)" + keys);
}

void replaceIn(Sandbox& sandbox, const char* file, const std::string& from, const std::string& to) {
    std::string text = readFile(sandbox.path() / file);
    sandbox.write(file, text.replace(text.find(from), from.size(), to));
}

}  // namespace

TEST_CASE("an edit to a header is never answered with an old time") {
    Sandbox sandbox;
    writeFill(sandbox, GENERATE(from_range(languages())), "parameters = { stage = [0, 1] }");
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}});
    replaceIn(sandbox, "p.hone.toml", "[0, 1]", "[2, 1, 0]");
    CHECK(sandbox.tune()["reused"] == 2);
    CHECK(sandbox.tune("--fresh")["reused"] == 0);
    sandbox.write("value.h", "#define VALUE 3\n");
    const Json edited = sandbox.tune();
    CHECK(edited["reused"] == 0);
    CHECK(edited["counts"] == Json{{"wrong", 3}});
}

TEST_CASE("nor is an edit to a header that is found through options or a macro") {
    Sandbox sandbox;
    const std::string folder = (sandbox.path() / "inc").string();
    const bool byMacro = GENERATE(false, true);
    const std::string include = byMacro
                                    ? "#define HEADER \"" + folder + "/far.h\"\n#include HEADER\n"
                                    : "#include \"far.h\"\n";
    writeFill(sandbox, "cl", "options = [\"-cl-mad-enable -I" + folder + " -Dstage=1\"]",
              include +
                  "__kernel void k(__global float* y, float a) { y[get_global_id(0)] = a * FAR * "
                  "stage; }");
    sandbox.write("inc/far.h", "#define FAR 2\n");
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 1}});
    sandbox.write("inc/far.h", "#define FAR 3\n");
    CHECK(sandbox.tune()["counts"] == Json{{"wrong", 1}});
}

TEST_CASE("after a stop or a kill every finished result is there, and the run resumes") {
    const auto [victim, signalNumber] = GENERATE(
        table<std::string, int>({{"tune", SIGINT}, {"tune", SIGKILL}, {"supervisor", SIGKILL}}));
    CAPTURE(victim, signalNumber);
    Sandbox sandbox;
    // Far more than can finish meanwhile.
    writeFill(sandbox, GENERATE(from_range(languages())),
              "parameters = { stage = \"range(100000)\" }");
    const pid_t tuning = sandbox.start("tune p.hone.toml --strategy random");
    Json before;
    REQUIRE(eventually([&] { return (before = sandbox.results()).size() >= 2; }));
    for (const pid_t process : sandbox.processes(victim)) kill(process, signalNumber);
    const Output stopped = sandbox.finish(tuning);
    if (signalNumber == SIGINT) CHECK_THAT(stopped.out, Contains("Best so far"));
    CHECK(eventually([&] { return sandbox.processes().empty(); }));

    const Json after = sandbox.results();
    for (std::size_t at = 0; at < before.size(); ++at) CHECK(after.at(at) == before[at]);
    const Json resumed =
        sandbox.tune("--strategy random --budget " + std::to_string(after.size() + 1));
    CHECK(resumed["reused"] == after.size());
    CHECK(resumed["counts"] == Json{{"ok", after.size() + 1}});
}

TEST_CASE("a killed worker costs no result and blames no configuration") {
    Sandbox sandbox;
    const std::string language = GENERATE(from_range(languages()));
    const int count = language == "cl" ? 16 : 2000;
    writeFill(sandbox, language, "parameters = { stage = \"range(200000, 300000)\" }");
    const pid_t tuning = sandbox.start("tune p.hone.toml --json --strategy random --budget " +
                                       std::to_string(count));
    REQUIRE(eventually([&] { return !sandbox.results().empty(); }));
    const std::vector<pid_t> workers = sandbox.processes("worker");
    REQUIRE_FALSE(workers.empty());
    for (const pid_t worker : workers) kill(worker, SIGKILL);
    CHECK(sandbox.finish(tuning).json()["counts"] == Json{{"ok", count}});
    CHECK(sandbox.processes().empty());
}

TEST_CASE("budgets, lists, options, metrics and the objective steer a run") {
    Sandbox sandbox;
    writeFill(sandbox, GENERATE(from_range(languages())), R"toml(options = ["-Dstage={level}"]
bytes = 1e15
metrics = { score = { formula = "10 - abs(level - 2)", better = "higher" } }
objective = "score"
parameters = { level = [0, 1, 2, 3], block_size_x = [64, 8192] })toml");
    sandbox.write("list.csv", "\xEF\xBB\xBFlevel;block_size_x\r\n3;64\r\n2;64\r\n2;8192\r\n");
    const Json listed = sandbox.tune("--configurations list.csv");
    CHECK(listed["counts"] == Json{{"ok", 2}, {"launch_error", 1}});
    CHECK(listed["best"]["score"] == 10);
    CHECK(listed["best"]["impossible"] == true);
    CHECK_THAT(sandbox.hone("export p.hone.db --format csv").out,
               Contains("level,block_size_x,status,time_ms") && Contains("2,8192,launch_error,,"));
    CHECK_THAT(sandbox.tune("--budget 1")["ending"].dump(), Contains("budget of 1"));
    CHECK_THAT(sandbox.tune("--time 1ms --fresh")["ending"].dump(), Contains("time budget"));
}

TEST_CASE("a run stops early only when failures all over the space are the same") {
    Sandbox sandbox;
    const std::string language = GENERATE(from_range(languages()));
    writeFill(sandbox, language, "parameters = { stage = \"range(30)\", other = \"range(1000)\" }",
              "__kernel void k() {\n  oops;\n}");
    const Output broken = sandbox.hone("tune p.hone.toml --strategy exhaustive");
    CHECK(broken.status == 1);
    CHECK_THAT(broken.out,
               Contains("failed the same way") && (Contains("k.cl:2") || Contains("k.cl(2)")));
    CHECK(sandbox.results().size() < 1100);

    writeFill(sandbox, language, "parameters = { stage = [0, 1], other = \"range(20)\" }",
              std::string("#if stage == 0\n#error no\n#endif\n") + fillKernel);
    CHECK(sandbox.tune("--strategy exhaustive")["counts"] ==
          Json{{"ok", 20}, {"compile_error", 20}});
}

TEST_CASE("bad input gets one message with its place, and exit status 2") {
    const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
        {"problem_size", "problem_sise", "p.hone.toml:4: error: unknown key 'problem_sise'"},
        {"problem_size", "entry = \"kk\"\nproblem_size", "no kernel named 'kk'; did you mean 'k'?"},
        {"\"k.c", "\"lost.c", "p.hone.toml:3: error: cannot read"},
        {"\"float32\", value", "\"int32\", value",
         "p.hone.toml:6: error: 'a' is a scalar of int32, but argument 2 of k is float"},
        {"\"float32\", size", "\"float64\", size",
         "p.hone.toml:5: error: 'y' is a buffer of float64"},
        {"{ name = \"a\", type = \"float32\", value = 3 }", "",
         "takes 2 arguments, but the project gives 1"},
        {"size = 65536", "size = \"2**45\"", "p.hone.toml:5: error: 'y' needs 128.0 TiB"},
        {"expect = \"6\"", "expect = \"y[i + 1]\", fill = 0", "p.hone.toml:5: error:"},
        {"parameters", "constraints = [\"stage < 9\", \"stage > 5\"]\nparameters", "stage > 5"},
    }));
    Sandbox sandbox;
    writeFill(sandbox, GENERATE(from_range(languages())), "parameters = { stage = [0] }");
    replaceIn(sandbox, "p.hone.toml", from, to);
    const Output output = sandbox.hone("tune p.hone.toml");
    CHECK(output.status == 2);
    CHECK_THAT(output.err, Contains(message));
    CHECK(std::ranges::count(output.err, '\n') == 1);
}

TEST_CASE("bad usage and foreign databases are refused, and nothing is touched") {
    Sandbox sandbox;
    writeFill(sandbox, "cl", "parameters = { stage = [0] }");
    sandbox.write("notes.db", "my notes, which are not a database");
    for (const char* words :
         {"tnue", "tune p.hone.toml --budget 0", "tune p.hone.toml --time soon",
          "tune p.hone.toml --device cuda:7", "tune p.hone.toml --strategy lucky",
          "tune p.hone.toml --db notes.db", "export notes.db", "export absent.db",
          "run p.hone.toml --set stage=5"}) {
        CAPTURE(words);
        const Output output = sandbox.hone(words);
        CHECK(output.status == 2);
        CHECK(output.out.empty());
    }
    CHECK(readFile(sandbox.path() / "notes.db") == "my notes, which are not a database");
}

TEST_CASE("what a kernel prints goes to a capped log, and local memory is passed") {
    Sandbox sandbox;
    sandbox.writeProject("cl", R"(__kernel void k(__global int* y, __local int* room) {
    room[get_local_id(0)] = get_global_id(0);
    printf("hello from a kernel\n");
    y[get_global_id(0)] = room[get_local_id(0)];
})",
                         R"(problem_size = [2048]
arguments = [{ name = "y", type = "int32", size = 2048, expect = "i" }, { name = "room", type = "int32", size = 256, local = true }])");
    const Output output = sandbox.hone("run p.hone.toml --json");
    INFO(output.err);
    CHECK(output.json()["status"] == "ok");
    CHECK(output.json()["shared_bytes"] == Approx(1024).margin(8));  // drivers add a few bytes
    CHECK_THAT(output.err, Contains("hello from a kernel"));
    CHECK(output.err.size() < 20000);
}

TEST_CASE("CUDA templates, symbols and large dynamic shared memory work") {
    if (!hasCuda()) return;
    Sandbox sandbox;
    sandbox.writeProject("cu", R"(
__constant__ float weights[8];
__constant__ float forgotten[2];
namespace lib {
template <class T, int Offset> __global__ void k(T* y, const float* w) {
    extern __shared__ float room[];
    room[20000 + threadIdx.x] = weights[threadIdx.x % 4] + forgotten[0] + Offset - offset;
    y[threadIdx.x] = room[20000 + threadIdx.x];
}
})",
                         R"toml(entry = "lib::k<float, offset>"
problem_size = [256]
shared_bytes = 100000
arguments = [{ name = "y", type = "float32", size = 256, expect = "w[i % 4]" },
             { name = "w", type = "float32", size = 4, fill = "i + 1", symbol = "weights" }]
parameters = { offset = "range(200)" })toml");
    const Json summary = sandbox.tune("--strategy exhaustive");
    CHECK(summary["counts"] == Json{{"ok", 200}});
    CHECK_THAT(summary["notes"].dump(),
               Contains("'forgotten' is never set") && !Contains("'weights'"));
    CHECK(summary["best"]["occupancy_limiter"] == "shared memory");
    CHECK(summary["best"]["registers"] > 0);
}

TEST_CASE("every OpenCL example is right in a sample of its space") {
    const std::string name = GENERATE("stencil", "reduction", "convolution", "gemm");
    Sandbox sandbox;
    const auto project =
        sourceFolder() / "resources/examples" / name / (name + "-opencl.hone.toml");
    const Output output = sandbox.hone("tune '" + project.string() +
                                       "' --strategy random --budget 3 --db p.hone.db --json");
    INFO(output.err);
    CHECK(output.json()["counts"] == Json{{"ok", 3}});
}
