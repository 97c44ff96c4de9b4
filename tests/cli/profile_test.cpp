#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

namespace hone::test {
namespace {

/// A host function, which compiles quickly. It is wrong with `step` 3.
struct ProfiledProject : Sandbox {
    ProfiledProject() {
        write(
            "k.c",
            R"(void k(float* y) { for (int i = 0; i < 64; i += step) y[i] = y[i + step - 1] = 2; })");
        writeSteps("[1, 2]");
    }

    void writeSteps(const std::string& steps) {
        write("p.hone.toml", R"(format = 1
[kernel.k]
source = "k.c"
default = { step = 1 }
bytes = 256
arguments = [{ name = "y", type = "float32", size = 66, expect = "2", where = "i < 64" }]
parameters = { step = )" + steps +
                                 " }");
    }

    void refuses(const std::string& words, const std::string& cause) {
        const Output output = hone("profile " + words);
        INFO(words);
        CHECK(output.status == 2);
        CHECK_THAT(output.err, Catch::Contains(cause));
    }
};

}  // namespace

TEST_CASE_METHOD(ProfiledProject, "hone profile explains, stores and compares", "[profile]") {
    const Output first = hone("profile p.hone.toml --csv i.csv");
    CHECK_THAT(first.err, Catch::Contains("Profiling the default"));
    CHECK_THAT(first.out,
               Catch::Contains("declared bytes") && Catch::Contains("Counters cannot be measured"));
    CHECK_THAT(readFile(path() / "i.csv"), Catch::Contains("address"));
    CHECK(hone("profile p.hone.db --show 1").out == first.out);

    write("only.csv", "step\n2\n");
    tune("--configurations only.csv");
    const Json pair = hone("profile p.hone.toml --against default --json").json();
    CHECK(pair["after"]["configuration"] == "step=2");
    CHECK(pair["after"]["result"] == 1);
    CHECK(pair["before"]["configuration"] == "step=1");
    CHECK(pair["differences"][0]["topic"] == "time");
    CHECK(hone("profile p.hone.db --show 2 --against 3 --json").json() == pair);
    CHECK(hone("profile p.hone.toml --result 1 --set step=1 --json").json()["result"].is_null());
    CHECK(hone("profile p.hone.toml --list --json").json().size() == 4);
    CHECK_THAT(hone("profile p.hone.db --list").out, Catch::Contains("k with step=2"));

    refuses("p.hone.toml --run 9", "no run 9");
    refuses("p.hone.toml --result 9", "no result 9");
    refuses("p.hone.toml --against 9", "profile 9");
    refuses("p.hone.toml --against best", "'default' or NAME=VALUE");
    refuses("p.hone.toml --against stp=1", "--against: error: there is no parameter 'stp'");
    refuses("p.hone.toml --csv p.hone.db", "would overwrite");
    refuses("p.hone.db", "--list or --show");
    refuses("p.hone.db --show 1 --against default", "stored profile");
    refuses("none.hone.db --list", "none.hone.db");

    writeSteps("[1, 3]");
    refuses("p.hone.toml", "the winner of run 1 no longer fits");
    const Output wrong = hone("profile p.hone.toml --set step=3 --db other.db");
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, Catch::Contains("its status is wrong"));
    CHECK_FALSE(exists(path() / "other.db"));
}

}  // namespace hone::test
