#include "core/share/merge.h"

#include <random>
#include <set>

#include "core/profile/profile_store.h"
#include "core/schedule/control.h"
#include "core/share/labels.h"
#include "core/share/tables.h"
#include "core/store/schema/schema.h"
#include "core/suite/suite_store.h"
#include "core/trace/timeline/timeline_store.h"
#include "tests/core/share/fixture.h"

namespace hone::test {
namespace {

MergeReport mergeInto(const fs::path& database, const std::vector<fs::path>& sources) {
    return mergeDatabases(sources, database);
}

/// All that matters of a database, with no id in it.
std::string contentOf(const fs::path& database) {
    std::string text = ask(database, "SELECT count(*) FROM pragma_foreign_key_check");
    for (const char* rows :
         {"uuid || started || state || seconds || label || notes FROM runs",
          "uuid || arrived_s || time_ms || key || start_s || (SELECT count(*) FROM finalists f "
          "WHERE f.result = r.id) FROM runs JOIN results r ON r.run = runs.id "
          "JOIN details d ON d.result = r.id JOIN activities a ON a.result = r.id",
          "uuid || path || content FROM runs JOIN files ON run = id JOIN contents USING (hash)",
          "p.uuid || runs.uuid || arrived_s FROM profiles p JOIN results ON results.id = result "
          "JOIN runs ON runs.id = run",
          "uuid || kernel FROM suite_runs JOIN suite_results ON run = id",
          "uuid || hex(pieces) FROM timelines JOIN timeline_chunks ON timeline = id"})
        text += ask(database, std::string("SELECT ") + rows + " ORDER BY 1");
    for (const sql::Table& table : sql::describeTables(sql::schema()))
        text += table.name + " " + ask(database, "SELECT count(*) FROM " + table.name);
    return text;
}

void profileResult(const fs::path& database, std::int64_t result) {
    Profile profile{.result = result, .sources = {{"k.cu", "profiled"}}};
    storeProfile(database, profile);
}

/// Two colleagues' databases, and copies that were taken while they worked.
struct Team : TempFolder {
    Team() {
        Author first(anna, {{"p.hone.toml", "one"}});
        Author beside(anna, {{"p.hone.toml", "two"}});
        first.measure({5, 6});
        beside.measure({7});
        SuiteRun suite;
        SuiteRecorder suiteRecorder(anna, suite);
        suiteRecorder.add(SuiteResult{.kernel = "copy"});
        snapshot(early);
        // Someone profiles and names the unfinished copy.
        profileResult(early, 2);
        relabelRun(early, RunKind::Tuning, 1, {"b|a", "seen early"});
        profileResult(anna, first.measure({8}));
        suiteRecorder.add(SuiteResult{.kernel = "triad"});
        snapshot(later);
        relabelRun(later, RunKind::Tuning, 1, {"c", "two\nlines"});
        first.finish(4);
        // As if it had been imported there before.
        alter(later, "UPDATE runs SET started = '2001-01-01T00:00:00Z' WHERE id = 2");

        Author other(ben, {{"p.hone.toml", "one"}});
        profileResult(ben, other.measure({1, 2, 3}));
        other.finish(0.5);
        importTimeline(
            write("t.json", R"([{"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 1, "dur": 2}])"),
            ben);
    }

    void snapshot(const fs::path& copy) const {
        alter(anna, "VACUUM INTO '" + copy.string() + "'");
    }

    fs::path anna = path() / "anna.db";
    fs::path early = path() / "early.db";
    fs::path later = path() / "later.db";
    fs::path ben = path() / "ben.db";
    fs::path all = path() / "all.db";
};

}  // namespace

TEST_CASE("every table leads to a root, and one that doesn't is found out") {
    std::set<std::string> roots;
    for (const sql::Table& table : sql::describeTables(sql::schema())) roots.insert(table.root);
    CHECK(roots == std::set<std::string>{"profiles", "runs", "suite_runs", "timelines"});
    CHECK_THROWS_WITH(sql::describeTables(sql::schema() + "CREATE TABLE stray (run INTEGER)"),
                      Contains("stray leads to no root"));
    CHECK_THROWS_WITH(
        sql::describeTables("CREATE TABLE a (b REFERENCES b); CREATE TABLE b (id, uuid)"),
        Contains("no earlier table"));
}

TEST_CASE_METHOD(Team, "an unfinished copy gives way, and keeps its number, profile and words") {
    mergeInto(all, {early});
    CHECK(describeMerge(mergeInto(all, {ben})) == "1 profile added, 1 run added, 1 timeline added");
    const MergeReport report = mergeInto(all, {anna, later});
    CHECK(report.at("runs").updated == 2);
    CHECK(report.at("runs").added == 0);
    CHECK(report.at("suite_runs").updated == 1);
    CHECK(ask(all, "SELECT state || ':' || label || ':' || notes FROM runs WHERE id = 1") ==
          "finished:a | b | c:seen early\n[merged]\ntwo\nlines\n");
    CHECK(ask(all, "SELECT time_ms FROM results WHERE run = 1 ORDER BY id") == "4.0\n6.0\n8.0\n");
    CHECK(
        ask(all, "SELECT time_ms FROM profiles p JOIN results r ON r.id = result ORDER BY p.id") ==
        "6.0\n3.0\n8.0\n");
    CHECK(ask(all, "SELECT time_ms FROM winners ORDER BY run") == "4.0\n0.5\n");
    CHECK(readSuiteRuns(all).at(0).results.size() == 2);
    CHECK(loadProfile(all, 2).sources.at(0).content == "profiled");
}

TEST_CASE_METHOD(Team, "neither order, grouping nor repetition changes a merge") {
    const std::vector<fs::path> sources{anna, early, later, ben};
    const std::string bytes = readFile(ben);
    mergeInto(all, sources);
    const std::string expected = contentOf(all);
    std::mt19937 random(1);
    for (int round = 0; round < 8; ++round) {
        const TempFolder scratch;
        std::vector<fs::path> order = sources;
        for (int extra = 0; extra < 3; ++extra) order.push_back(sources[random() % sources.size()]);
        std::ranges::shuffle(order, random);
        const std::array halves{scratch.path() / "0.db", scratch.path() / "1.db"};
        const auto cut = order.begin() + 1 + random() % (order.size() - 1);
        mergeInto(halves[0], {order.begin(), cut});
        mergeInto(halves[1], {cut, order.end()});
        mergeInto(halves[0], {halves[1], halves[0]});
        mergeInto(halves[1], {halves[0]});
        for (const fs::path& half : halves) REQUIRE(contentOf(half) == expected);
    }
    CHECK(readFile(ben) == bytes);
}

TEST_CASE_METHOD(Team, "a merge that fails or is stopped adds nothing") {
    CHECK_THROWS_AS(mergeInto(all, {ben, path() / "absent.db"}), InputError);
    CHECK_FALSE(exists(all));
    mergeInto(all, {early});
    const std::string before = contentOf(all);
    int asked = 0;
    CHECK_THROWS_AS(mergeDatabases(std::vector{ben, anna}, all, [&] { return ++asked > 1; }),
                    Stopped);
    alter(later, GENERATE("DROP TABLE readings", "UPDATE runs SET state = 'x'",
                          "UPDATE files SET hash = 'x'", "PRAGMA user_version = 2"));
    CHECK_THROWS_MATCHES(mergeInto(all, {ben, later}), InputError,
                         Catch::Predicate<InputError>([&](const InputError& error) {
                             return error.location().file == later;
                         }));
    CHECK(contentOf(all) == before);
}

TEST_CASE("the latest run, and the result that is reused, go by the start and not by the merge") {
    const TempFolder folder;
    const fs::path mine = folder.path() / "mine.db";
    const fs::path old = folder.path() / "old.db";
    Author(mine).measure({1});
    Author(old).measure({2, 3});
    alter(old, "UPDATE runs SET started = '2001-01-01T00:00:00Z'; CREATE TABLE own (x)");
    mergeInto(mine, {old});
    CHECK(Store(mine).runs().back().id == 1);
    Recorder recorder(mine);
    CHECK(recorder.findReusable("key1", 0).value().result.metrics[metric::Time] == 1);
    CHECK(recorder.findReusable("key2", 0).value().result.metrics[metric::Time] == 3);
    CHECK_FALSE(recorder.findReusable("key3", 0));
}

}  // namespace hone::test
