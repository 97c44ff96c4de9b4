#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

namespace hone::test {
namespace {

/// It reports its own time, so that no verdict depends on this machine's load.
void writeTimedFunction(Sandbox& box, const std::string& milliseconds, int output) {
    box.write("f.c", "float f(int* y) { *y = " + std::to_string(output) + "; return " +
                         milliseconds + "; }\n");
    box.write("p.hone.toml", R"(format = 1
[kernel.f]
source = "f.c"
arguments = [{ name = "y", type = "int32", size = 1, expect = 7 }]
parameters.width = [1, 2]
)");
}

}  // namespace

TEST_CASE("A comparison gates tuning and suites by its exit status", "[compare]") {
    const std::string command = GENERATE("tune", "suite");
    Sandbox box;
    const auto measure = [&](const std::string& milliseconds, int output = 7) {
        writeTimedFunction(box, milliseconds, output);
        return box.hone(command + " p.hone.toml").status;
    };
    REQUIRE(measure("width") == 0);
    copy_file(box.path() / "p.hone.db", box.path() / "base.db");
    CHECK(box.hone("compare base.db p.hone.db").status == 2);

    REQUIRE(measure("2 * width") == 0);
    const Output slower = box.hone("compare base.db p.hone.db --markdown c.md --junit c.xml");
    CHECK(slower.status == 1);
    CHECK_THAT(slower.out, Catch::Contains("+100.0%") && Catch::EndsWith("Failed: 1 regressed.\n"));
    CHECK_THAT(readFile(box.path() / "c.md"), Catch::Contains("**regressed**"));
    CHECK_THAT(readFile(box.path() / "c.xml"), Catch::Contains("<failure type=\"regressed\""));
    CHECK(box.hone("compare p.hone.db --threshold 101%").status == 0);
    const Output back = box.hone("compare p.hone.db --base-run 2 --new-run 1 --json" +
                                 std::string(command == "suite" ? " --suite" : ""));
    CHECK(back.status == 0);
    CHECK(back.json()["changes"][0]["verdict"] == "improved");

    REQUIRE(measure("width", 8) == 1);
    const Output wrong = box.hone("compare base.db p.hone.db --threshold 50 --json");
    CHECK(wrong.status == 1);
    CHECK(wrong.json()["changes"][0]["verdict"] == "failed");

    for (const std::string words : {"--threshold nan", "--threshold -1", "--junit base.db",
                                    "--json --markdown -", "--suite", "--new-run 9"})
        CHECK(box.hone("compare base.db p.hone.db " + words).status == 2);
}

TEST_CASE("Host code gets a CPU's drift, unless it drives a GPU", "[compare]") {
    const bool drivesGpu = GENERATE(false, true);
    Sandbox box;
    box.write("f.cpp", "float f(int* y) { *y = 7; return slowdown; }\n");
    for (const std::string slowdown : {"1", "1.04"}) {
        box.write("p.hone.toml", R"(format = 1
[kernel.f]
source = "f.cpp"
arguments = [{ name = "y", type = "int32", size = 1, expect = 7 }]
defines.slowdown = ")" + slowdown + "\"\n" +
                                     (drivesGpu ? "compiler = 'nvcc'\noptions = ['-arch=sm_90']"
                                                : ""));
        REQUIRE(box.hone("tune p.hone.toml").status == 0);
    }
    CHECK(box.hone("compare p.hone.db").status == (drivesGpu ? 1 : 0));
}

}  // namespace hone::test
