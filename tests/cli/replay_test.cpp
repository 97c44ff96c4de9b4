#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <set>

#include "tests/cli/sandbox.h"

namespace {

/// An unfinished cache of 30 rows, where x = 0 fails and x = 21 is the fastest.
void writeCache(hone::test::Sandbox& sandbox, const char* file, const char* name = "x") {
    std::string text = fmt::format(
        R"({{"tune_params_keys": ["{0}"], "tune_params": {{"{0}": []}}, "cache": {{)", name);
    for (int x = 0; x < 30; ++x) {
        text += fmt::format(R"("{1}": {{"{0}": {1}, "time": {2}}},)", name, x,
                            x == 0 ? 1e20 : 1 + std::abs(x - 21.25));
    }
    sandbox.write(file, text);
}

}  // namespace

TEST_CASE("replay gives each seed's times in the order tried") {
    hone::test::Sandbox sandbox;
    writeCache(sandbox, "c.json");
    const auto runs = [&](const std::string& words) {
        return sandbox.hone("replay c.json --json " + words).json()["runs"];
    };
    const auto inOrder = runs("--strategy exhaustive --budget 3")[0]["times_ms"];
    CHECK(inOrder == nlohmann::json{nullptr, 21.25, 20.25});

    const auto whole = runs("--seeds 2 --in-flight 4");
    REQUIRE(whole.size() == 2);
    CHECK(whole[0] != whole[1]);
    CHECK(std::set(whole[1]["times_ms"].begin(), whole[1]["times_ms"].end()).size() == 30);
    CHECK(runs("--until 100")[0]["times_ms"].back() == 1.25);
    CHECK(runs("--until 100 --prior c.json")[0]["times_ms"].size() < 4);
    CHECK_THAT(sandbox.hone("replay c.json").out,
               Catch::Contains("the optimum takes 1.250 ms: x=21"));
}

TEST_CASE("replay reads what tune measured") {
    hone::test::Sandbox sandbox;
    sandbox.copyCase("cl", "axpy");
    sandbox.tune("--budget 4");
    const auto replayed = sandbox.hone("replay p.hone.db --run 1 --json").json();
    CHECK(replayed["configurations"] == 4);
    CHECK(replayed["runs"][0]["times_ms"].size() == 4);
    CHECK_THAT(sandbox.hone("replay p.hone.db --run 2").err, Catch::Contains("it has no run 2"));
}

TEST_CASE("replay names what is wrong with its input") {
    const auto [words, cause] = GENERATE(table<std::string, std::string>(
        {{"absent.json", "No such file"},
         {"c.json --strategy genetc", "did you mean 'genetic'"},
         {"c.json --run 1", "--run is for a Hone database"},
         {"c.json --in-flight 0", "--in-flight"},
         {"c.json --prior other.json", "other.json: error: none of its configurations"}}));
    hone::test::Sandbox sandbox;
    writeCache(sandbox, "c.json");
    writeCache(sandbox, "other.json", "y");
    const auto output = sandbox.hone("replay " + words);
    CHECK(output.status == 2);
    CHECK_THAT(output.err, Catch::Contains(cause));
}
