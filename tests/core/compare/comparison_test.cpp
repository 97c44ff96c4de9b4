#include <catch2/catch.hpp>

#include "core/base/text.h"
#include "tests/core/compare/made_up_databases.h"

namespace hone::test {
namespace {

using Catch::Contains;
using Verdicts = std::vector<std::string>;

Verdicts verdictsOf(const Comparison& comparison) {
    Verdicts verdicts;
    for (const Change& change : comparison.changes)
        verdicts.push_back(change.title() + ": " + std::string(nameOf(change.verdict)));
    return verdicts;
}

std::string firstRemarks(const Comparison& comparison) {
    return join(comparison.changes.at(0).remarks, " ");
}

}  // namespace

TEST_CASE_METHOD(TwoDatabases, "Winners differ only beyond the noise and the threshold") {
    const auto [before, after, threshold, verdict] =
        GENERATE(table<double, double, double, Verdict>({{1, 1.01, 0, Verdict::Unchanged},
                                                         {1, 1.03, 0, Verdict::Regressed},
                                                         {1, 0.97, 0, Verdict::Improved},
                                                         {1, 1.03, 0.05, Verdict::Unchanged},
                                                         {1, 1.06, 0.05, Verdict::Regressed},
                                                         {0.01, 0.0103, 0, Verdict::Unchanged},
                                                         {0.01, 0.0104, 0, Verdict::Regressed}}));
    addSearch(base, madeUpSearch(), {{{0}, before}, {{1}, 2}});
    addSearch(latest, madeUpSearch(), {{{0}, after}, {{1}, 9}});
    const Comparison comparison = compare({.threshold = threshold});
    REQUIRE(comparison.changes.size() == 1);
    CHECK(comparison.changes[0].verdict == verdict);
    CHECK(comparison.changes[0].rise == Approx(after / before - 1));
    CHECK(comparison.passed() == (verdict != Verdict::Regressed));
}

TEST_CASE_METHOD(TwoDatabases, "A CPU's times may drift far more than a GPU's") {
    const auto [after, verdict] =
        GENERATE(table<float, Verdict>({{11, Verdict::Unchanged}, {20, Verdict::Regressed}}));
    Run run = madeUpSearch();
    run.onCpu = true;
    for (const auto& [file, time] : {std::pair(base, 10.0F), std::pair(latest, after)}) {
        addSearch(file, run, {{{0}, time}});
        SuiteResult result = madeUpSuiteResult("A", time);
        result.onCpu = true;
        addSuite(file, {result});
    }
    const Comparison comparison = compare();
    REQUIRE(comparison.changes.size() == 2);
    for (const Change& change : comparison.changes) CHECK(change.verdict == verdict);
}

TEST_CASE_METHOD(TwoDatabases, "A rate regresses by falling, and registers by any rise") {
    Run run = madeUpSearch();
    run.objective = GENERATE(metric::Bandwidth, metric::Registers);
    addSearch(base, run, {{.configuration = {0}, .registers = 200}});
    addSearch(latest, run, {{.configuration = {0}, .milliseconds = 1.1, .registers = 201}});
    CHECK(compare().changes.at(0).verdict == Verdict::Regressed);
    CHECK((compare().changes.at(0).rise < 0) == (run.objective == metric::Bandwidth));
    CHECK(compareResults({latest}, {base}).changes.at(0).verdict == Verdict::Improved);
}

TEST_CASE_METHOD(TwoDatabases, "The base's winner is found by its values, and its fate is told") {
    addSearch(base, madeUpSearch(), {{{0}, 1}, {{1}, 1.2}, {{2}, 3}});
    Run reversed = madeUpSearch();
    std::ranges::reverse(reversed.parameters[0].values);
    SECTION("slower") {
        addSearch(latest, reversed, {{{2}, 1.5}, {{1}, 1}, {{0}, 1, Status::LaunchError}});
        CHECK(compare().passed());
        CHECK(firstRemarks(compare()) ==
              "The winner changed to block=64. The base's, block=32, now has 1.500 ms (+50.0%).");
    }
    SECTION("failing") {
        addSearch(latest, reversed, {{{2}, 1, Status::CompileError}, {{1}, 1}});
        CHECK(verdictsOf(compare()) == Verdicts{"blur: failed"});
        CHECK_THAT(firstRemarks(compare()), Contains("now fails (compile_error)"));
    }
    SECTION("not tried") {
        addSearch(latest, reversed, {{{1}, 1.2}});
        CHECK(verdictsOf(compare()) == Verdicts{"blur: regressed"});
        CHECK_THAT(firstRemarks(compare()), Contains("was not tried"));
    }
    SECTION("unharmed, while another has become wrong") {
        addSearch(latest, reversed, {{{2}, 1}, {{0}, 1, Status::Wrong}});
        CHECK(verdictsOf(compare()) == Verdicts{"blur: failed"});
        CHECK_THAT(firstRemarks(compare()), Contains("such as block=128"));
    }
}

TEST_CASE_METHOD(TwoDatabases, "What fails or is missing does not pass") {
    SuiteResult wrong = madeUpSuiteResult("b", 1);
    wrong.status = Status::Wrong;
    addSuite(base, {madeUpSuiteResult("a", 1), madeUpSuiteResult("b", 1)});
    SECTION("wrong, until it is put right") {
        addSuite(latest, {madeUpSuiteResult("a", 1), wrong});
        CHECK(verdictsOf(compare()).at(0) == "b/base, size 1000: failed");
        CHECK_FALSE(compare({.threshold = 10, .allowMissing = true}).passed());
        CHECK(verdictsOf(compareResults({latest}, {base})).at(0) == "b/base, size 1000: fixed");
    }
    SECTION("missing") {
        addSuite(latest, {madeUpSuiteResult("a", 1), madeUpSuiteResult("c", 1)});
        CHECK(verdictsOf(compare()) == Verdicts{"b/base, size 1000: missing",
                                                "c/base, size 1000: added",
                                                "a/base, size 1000: unchanged"});
        CHECK_FALSE(compare().passed());
        CHECK(compare({.allowMissing = true}).passed());
    }
    SECTION("a fault in its project, until it is put right") {
        wrong.workload = {};
        addSuite(latest, {madeUpSuiteResult("a", 1.001F), wrong});
        CHECK_FALSE(compare({.allowMissing = true}).passed());
        CHECK(compareResults({latest}, {base}).passed());
        addSuite(latest, {madeUpSuiteResult("b", 1.001F)});
        CHECK(compare().passed());
    }
}

TEST_CASE_METHOD(TwoDatabases, "The latest finished run of each problem counts") {
    Run small = madeUpSearch();
    small.problemSize = {64, 64};
    Run large = small;
    large.replacedConstants["k"] = Value{std::int64_t{9}};
    addSearch(base, small, {{{0}, 5}});
    addSearch(base, large, {{{0}, 4}});
    addSearch(base, small, {{{0}, 1}});
    addSearch(latest, small, {{{0}, 1}});
    addSearch(latest, large, {{{0}, 4}});
    large.state = GENERATE(RunState::Stopped, RunState::Failed);
    addSearch(latest, large, {{{0}, 40}});
    const Comparison comparison = compare();
    REQUIRE(comparison.changes.size() == 2);
    CHECK(!comparison.passed());
    for (const Change& change : comparison.changes) {
        CHECK(change.rise == 0);
        CHECK(change.remarks.empty() == (change.problem == "size 64x64"));
    }
}

TEST_CASE_METHOD(TwoDatabases, "Each problem has its verdict, unless one winner is over them all") {
    Run run = madeUpSearch();
    run.parameters[0].changesProblem = true;
    const bool oneWinner = GENERATE(false, true);
    addSearch(base, run, {{{0}, 1}, {{1}, 2}, {{2}, 3}}, oneWinner);
    addSearch(latest, run, {{{0}, 1}, {{1}, 2.2}, {{2}, 3, Status::Timeout}}, oneWinner);
    CHECK(verdictsOf(compare()) ==
          (oneWinner ? Verdicts{"blur: unchanged"}
                     : Verdicts{"blur, block=128: failed", "blur, block=64: regressed",
                                "blur, block=32: unchanged"}));
}

TEST_CASE_METHOD(TwoDatabases, "Lists are judged by configuration, each with its own care") {
    Run list = madeUpSearch();
    list.strategy = "list";
    const auto rough = [](double time) {
        return MadeUpRow{
            .configuration = {2}, .milliseconds = time, .finalist = false, .samples = 1};
    };
    addSearch(base, list, {{{0}, 1}, {{1}, 1.2, Status::Ok, false}, rough(5)});
    SECTION("8% is noise in one sample, but not in twenty") {
        addSearch(latest, list, {{{0}, 1}, {{1}, 1.2 * 1.08, Status::Ok, false}, rough(5 * 1.08)});
        CHECK(verdictsOf(compare()) == Verdicts{"blur [block=64]: regressed", "blur: unchanged",
                                                "blur [block=32]: unchanged",
                                                "blur [block=128]: unchanged"});
    }
    SECTION("a reused row was not measured again, but a finalist was") {
        addSearch(latest, list,
                  {{{0}, 1, Status::Ok, true, 20, true}, {{1}, 1.2, Status::Ok, false, 20, true}});
        CHECK(verdictsOf(compare()) == Verdicts{"blur [block=128]: missing",
                                                "blur [block=64]: reused", "blur: unchanged",
                                                "blur [block=32]: unchanged"});
    }
    SECTION("a search only on request") {
        addSearch(latest, madeUpSearch(), {{{0}, 1}, rough(10)});
        CHECK(compare().passed());
        CHECK(verdictsOf(compare({.configurations = true})).at(0) == "blur [block=128]: regressed");
    }
}

TEST_CASE_METHOD(TwoDatabases, "Comparing nothing is an error") {
    addSearch(base, madeUpSearch(), {{{0}, 1}});
    CHECK_THROWS_WITH(compareResults({base}, {base}), Contains("no kernel has an earlier"));
    CHECK_THROWS_WITH(compareResults({base, 1}, {base, 1}), Contains("the same runs"));
    CHECK_THROWS_WITH(compareResults({base, 1}, {base, 2}), Contains("it has no run 2"));
    CHECK_THROWS_WITH(compareResults({base, 1, true}, {base}), Contains("no suite run 1"));
    CHECK_THROWS_AS(compare(), InputError);
    copy_file(base, latest);
    CHECK_THROWS_WITH(compare({.allowMissing = true}), Contains("the same runs"));
}

TEST_CASE_METHOD(TwoDatabases, "Only chosen runs are compared across devices, with a note") {
    Run other = madeUpSearch();
    other.deviceName = "A100";
    other.driver = "590";
    addSearch(base, madeUpSearch(), {{{0}, 1}});
    addSearch(latest, other, {{{0}, 2}});
    addSuite(base, {madeUpSuiteResult("a", 1)});
    addSuite(latest, {madeUpSuiteResult("a", 2)}, "A100");
    CHECK_THROWS_WITH(compare(), Contains("on H100") && Contains("on A100"));
    const bool suite = GENERATE(false, true);
    const Comparison chosen = compareResults({base, 1, suite}, {latest, 1, suite});
    CHECK(chosen.changes.at(0).rise == 1);
    CHECK(chosen.notes.at(0) == "The devices differ: H100 (cuda) in the base, A100 (cuda) now.");
    if (!suite) CHECK_THAT(chosen.notes.at(1), Contains("drivers differ"));
}

TEST_CASE_METHOD(TwoDatabases, "The spread of repeats is noise, and one database has a history") {
    for (const double time : {1.0, 1.2, 1.0, 1.0, 1.1, 1.2})
        addSearch(base, madeUpSearch(), {{{0}, time}});
    const Comparison last = compareResults({base}, {base});
    CHECK(last.changes.at(0).verdict == Verdict::Regressed);
    CHECK(last.changes.at(0).before.value().run == 5);
    const Comparison repeated = compareResults({base}, {base}, {.repeats = 3});
    CHECK(repeated.changes.at(0).verdict == Verdict::Unchanged);
    CHECK(repeated.changes.at(0).after.value().objective.value == Approx(1.1));
    CHECK_THAT(repeated.notes.at(0), Contains("would hide"));
}

}  // namespace hone::test
