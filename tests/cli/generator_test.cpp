#include <catch2/catch.hpp>
#include <csignal>

#include "tests/cli/sandbox.h"

using namespace hone::test;
using Catch::Contains;

TEST_CASE("a generator makes each configuration's source, and an edit to it is seen") {
    Sandbox sandbox;
    const auto writeScript = [&](const std::string& value) {
        sandbox.write("make.sh", R"(test "$1" = 3 && { echo 'no such radix' >&2; exit 1; }
echo '#include "sign.h"'
echo "__kernel void k(__global int* y) { y[get_global_id(0)] = SIGN * )" +
                                     value + "; }\"");
    };
    writeScript("$1");
    sandbox.write("sign.h", "#define SIGN -1\n");
    sandbox.write("p.hone.toml", R"([kernel.k]
language = "opencl"
generator = ["sh", "make.sh", "{radix}", "; touch injected"]
problem_size = [256]
arguments = [{ name = "y", type = "int32", size = 256, expect = "-radix" }]
parameters = { radix = [2, 3, 4] })");
    CHECK(sandbox.hone("space p.hone.toml --list --json").status == 0);
    CHECK(sandbox.tune()["counts"] == Json{{"ok", 2}, {"compile_error", 1}});
    CHECK_THAT(sandbox.hone("run p.hone.toml --set radix=3").err, Contains("no such radix"));
    writeScript("2");
    const Json edited = sandbox.tune();
    CHECK(edited["counts"] == Json{{"ok", 1}, {"wrong", 1}, {"compile_error", 1}});
    CHECK(edited["reused"] == 1);
    CHECK_FALSE(exists(sandbox.path() / "injected"));
}

TEST_CASE("a generator ends with its time limit, and with Hone") {
    Sandbox sandbox;
    const auto writeProject = [&](const std::string& limit) {
        sandbox.write("p.hone.toml", R"([kernel.k]
language = "c"
generator = ["sh", "-c", "exec sleep 97 >&- 2>&-"]
compile_timeout = )" + limit);
    };
    writeProject("0.1");
    CHECK_THAT(sandbox.hone("run p.hone.toml").out, Contains("it ran longer than"));
    writeProject("90");
    const pid_t process = sandbox.start("run p.hone.toml");
    REQUIRE(eventually([&] { return !sandbox.processes("sleep").empty(); }));
    kill(process, SIGKILL);
    sandbox.finish(process);
    CHECK(eventually([&] { return sandbox.processes().empty(); }));
}
