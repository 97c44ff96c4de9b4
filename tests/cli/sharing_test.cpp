#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "core/store/database.h"
#include "tests/cli/sandbox.h"

namespace hone::test {
namespace {

void writeProjectToShare(Sandbox& sandbox, const std::string& folder) {
    sandbox.write(folder + "/inc/scale.h", "#define SCALE 2\n");
    sandbox.write(folder + "/p/x.bin", std::string(16, '\1'));
    sandbox.write(folder + "/p/k.c", R"(#include "scale.h"
void k(int* y, const int* x) { for (int i = 0; i < 4; ++i) y[i] = SCALE * x[i]; })");
    sandbox.write(folder + "/p/p.hone.toml", R"(constants = { factor = 1 }
[kernel.k]
source = "k.c"
include = ["../inc"]
arguments = [{ name = "y", type = "int32", size = 4, expect = "factor * x[i]" },
             { name = "x", type = "int32", fill = { file = "x.bin" } }]
parameters = { unused = [1] })");
}

}  // namespace

TEST_CASE("a project is moved, packed, merged and restored, and its result is reused") {
    Sandbox sandbox;
    writeProjectToShare(sandbox, "here");
    const auto ask = [&](const std::string& words) {
        const Output output = sandbox.hone(words + " --json");
        INFO(words << "\n" << output.err);
        REQUIRE(output.status == 0);
        return output.json();
    };
    ask("tune " + (sandbox.path() / "here/p/p.hone.toml").string() + " --constant factor=2");
    CHECK(readFile(sandbox.path() / "here/p/p.hone.db").find(sandbox.path().filename()) ==
          std::string::npos);
    rename(sandbox.path() / "here", sandbox.path() / "thère");
    CHECK(sandbox.hone("label thère/p/p.hone.db --run 1 --label '' --notes 'a\nb'").status == 0);
    CHECK(ask("pack thère/p/p.hone.toml -o pack.db")["files"].size() == 4);
    CHECK(ask("merge pack.db thère/p/p.hone.db --db all.db")["runs"] ==
          Json{{"added", 1}, {"updated", 0}, {"present", 1}});
    const Json run = ask("runs all.db")["runs"].at(0);
    CHECK(run["label"].get<std::string>().empty());
    CHECK(run["notes"] == "a\nb");
    CHECK_THAT(sandbox.hone("runs all.db").out,
               Catch::Contains("finished") && Catch::Contains("a b"));

    remove_all(sandbox.path() / "thère");
    const std::string command = ask("restore all.db -o 'new place'")["command"];
    CHECK(ask(command.substr(command.find(' ')) + " --db all.db")["reused"] == 1);
    CHECK(ask("restore pack.db -o opened")["database"] == "opened/p/p.hone.db");
}

TEST_CASE("every command refuses a newer Hone's database or project, and leaves it as it is") {
    Sandbox sandbox;
    writeProjectToShare(sandbox, ".");
    const auto newer = sandbox.path() / "new.db";
    sql::execute(sql::open(newer, sql::Mode::Write).get(), "PRAGMA user_version = 2");
    sql::open(sandbox.path() / "old.db", sql::Mode::Write);
    sandbox.write("new.hone.toml", "format = 2\nnovelty = true\n");
    sandbox.write("t.json", R"([{"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 1, "dur": 2}])");
    sandbox.write("c.json", R"({"device_name": "d", "kernel_name": "k", "tune_params_keys": ["a"],
        "tune_params": {"a": [1]}, "objective": "time", "cache": {"1": {"a": 1, "time": 1.0}}})");
    const std::string bytes = readFile(newer);
    for (const char* words : {"tune p/p.hone.toml --db new.db",
                              "profile p/p.hone.toml --db new.db",
                              "profile new.db --list",
                              "suite --show 1 --db new.db",
                              "replay new.db",
                              "export new.db --format csv",
                              "trace new.db",
                              "trace t.json --db new.db",
                              "runs new.db",
                              "label new.db --run 1 --label x",
                              "merge new.db --db old.db",
                              "merge old.db --db new.db",
                              "restore new.db -o out",
                              "pack p/p.hone.toml --db new.db -o out",
                              "compare new.db old.db",
                              "compare old.db new.db",
                              "report new.db",
                              "plot new.db -o out",
                              "import c.json --db new.db",
                              "standalone p/p.hone.toml --db new.db -o out",
                              "sanitize p/p.hone.toml --db new.db",
                              "suite new.hone.toml",
                              "tune new.hone.toml",
                              "space new.hone.toml",
                              "run new.hone.toml",
                              "profile new.hone.toml",
                              "pack new.hone.toml -o out"}) {
        const Output output = sandbox.hone(words);
        INFO(words);
        CHECK(output.status == 2);
        CHECK_THAT(output.err, Catch::Contains("update Hone"));
    }
    CHECK(readFile(newer) == bytes);
    for (const char* name : {"new.db-wal", "new.hone.db", "out"})
        CHECK_FALSE(exists(sandbox.path() / name));
}

}  // namespace hone::test
