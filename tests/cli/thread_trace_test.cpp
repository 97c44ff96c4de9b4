#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

namespace hone::test {
namespace {

/// A decoded folder of one wave that waits for so many cycles.
void writeWaitingWave(Sandbox& sandbox, const std::string& folder, int cycles) {
    const Json code{{"; k", 0, 0, "", 1, 0, 0, 0, 0, 0},
                    {"s_waitcnt vmcnt(0)", 0, 1, "/k.hip:1", 1, 0, 1, cycles, cycles, 0},
                    {"s_endpgm", 0, 2, "/k.hip:2", 1, 4, 1, 100, 0, 0}};
    sandbox.write(folder + "/code.json", Json{{"code", code}}.dump());
    sandbox.write(folder + "/filenames.json", R"({"gfxip": 11, "wave_filenames": null})");
    sandbox.write(folder + "/snapshots.json", R"({"/": {"k.hip": "source_0_k.hip"}})");
    sandbox.write(folder + "/source_0_k.hip", "use(*in); // \x1B[2J\n}\n");
}

}  // namespace

TEST_CASE_METHOD(Sandbox, "a thread trace's report has its findings, lines and differences",
                 "[thread-trace]") {
    using Catch::Contains;
    writeWaitingWave(*this, "slow", 300);
    writeWaitingWave(*this, "fast", 50);
    CHECK_THAT(hone("trace slow").out,
               Contains("75% of their cycles waiting for memory") &&
                   Contains("75.0%  k.hip:1  memory wait (100%)  use(*in);") &&
                   Contains("latency 400, stall 300") && !Contains("\x1B"));
    CHECK_THAT(hone("trace fast --against slow").out,
               Contains("By line, in cycles per wave") &&
                   Contains("k.hip:1  300     50     -250    use(*in);"));
}

TEST_CASE_METHOD(Sandbox, "a thread trace that is refused leaves the database as it was",
                 "[thread-trace]") {
    writeWaitingWave(*this, "t", 300);
    REQUIRE(hone("trace t --db t.db").status == 0);
    const std::string before = readFile(path() / "t.db");
    const auto refuse = [&](const std::string& input, const std::string& cause) {
        const Output output = hone("trace " + input + " --db t.db");
        CHECK(output.status == 2);
        CHECK_THAT(output.err, Catch::Contains(cause));
        CHECK((readFile(path() / "t.db") == before));
    };
    // The last file to be read.
    write("t/snapshots.json", R"({"/": {"k.hi)");
    refuse("t", "snapshots.json: error: it is cut off");
    write("t/snapshots.json", R"({"/": {"k.hip": "../t.db"}})");
    refuse("t", "leads outside");
    write("t/code.json", "");
    refuse("t", "code.json: error: this file is empty");
    write("t/filenames.json", R"({"photos": []})");
    refuse("t", "not what rocprofv3 writes");
    write("s.csv", "CodeObj,Vaddr,Instruction,Hitcount,Latency,Stall,Idle,Source\n1,0,\"s_no");
    refuse("s.csv", "s.csv:2: error: it is cut off");
    write("1.att", "raw");
    refuse("1.att", "rocprof-trace-decoder");
}

}  // namespace hone::test
