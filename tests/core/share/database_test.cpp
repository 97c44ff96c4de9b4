#include <future>

#include "core/share/labels.h"
#include "core/share/merge.h"
#include "core/suite/suite_store.h"
#include "tests/core/share/fixture.h"

namespace hone::test {

TEST_CASE("searches, a merge and a reader use one database at once") {
    const TempFolder folder;
    const fs::path database = folder.path() / "all.db";
    const std::vector sources{folder.path() / "other.db"};
    Author(sources[0]).measure({1, 2});
    Author(database).measure({3});
    std::optional<SharedDisk> shared;
    if (GENERATE(false, true)) shared.emplace();
    std::vector<std::future<void>> users;
    users.reserve(5);
    for (int search = 0; search < 3; ++search) {
        users.push_back(std::async(std::launch::async, [&] {
            Author author(database);
            for (int step = 0; step < 8; ++step) author.measure({1});
        }));
    }
    users.push_back(std::async(std::launch::async, [&] { mergeDatabases(sources, database); }));
    users.push_back(std::async(std::launch::async, [&] {
        for (int look = 0; look < 8; ++look) ask(database, "SELECT parameters FROM run_results");
    }));
    for (std::future<void>& user : users) user.get();
    CHECK(ask(database, "SELECT count(*) FROM results") == "27\n");
    CHECK(ask(database, "PRAGMA integrity_check") == "ok\n");
}

TEST_CASE("on a network file system a copied log is taken in without shared memory") {
    const TempFolder folder;
    const fs::path local = folder.path() / "local.db";
    const fs::path copy = folder.path() / "copy.db";
    Author author(local);
    author.measure({1, 2});
    if (!exists(fs::path(local.string() + "-wal")))
        return reportSkip("a test that needs a local disk");
    const SharedDisk shared;
    CHECK_THROWS_WITH(Recorder(local, [] { return false; }), Contains("HONE_SHARED_DISK"));
    copy_file(local, copy);
    fs::copy_file(local.string() + "-wal", copy.string() + "-wal");
    // Any use of shared memory would fail on this.
    fs::create_directory(copy.string() + "-shm");
    CHECK(ask(copy, "SELECT count(*) FROM results") == "2\n");
    CHECK(ask(copy, "PRAGMA journal_mode") == "delete\n");
}

TEST_CASE("on a network file system a slow reader doesn't hold up a writer") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    const SharedDisk shared;
    Author(database).measure(std::vector<double>(5000, 1));
    const Store store(database);
    Recorder impatient(database, [] { return false; });
    std::int64_t last = 0;
    bool inOrder = true;
    store.forEachResult(store.runs().at(0), [&](const Result& result) {
        inOrder = inOrder && result.id == ++last;
        Run run = madeUpRun();
        if (last == 1) impatient.begin(run, {}, {});
    });
    CHECK(inOrder);
    CHECK(last == 5000);
    CHECK(store.runs().size() == 2);
}

TEST_CASE("a newer database keeps its log mode on a network file system") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    alter(database, "PRAGMA user_version = 2");
    const std::string bytes = readFile(database);
    const SharedDisk shared;
    CHECK_THROWS_WITH(Store(database), Contains("newer Hone"));
    CHECK(readFile(database) == bytes);
}

TEST_CASE("the views give parameters and metrics by name") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    Run run = madeUpRun();
    run.objective = run.metrics.size();
    run.metrics.push_back({"score", "Score", "points", Better::Higher});
    Author(database, {}, run).measure({3, NAN, 2, 4});
    Author timed(database);
    timed.measure({3, 2});
    timed.finish(2.5);
    CHECK(ask(database, "SELECT parameters || status FROM run_results WHERE result = 2") ==
          R"({"block":32,"layout":"<b>tiles</b>"}wrong)"
          "\n");
    CHECK(
        ask(database, "SELECT value + 1 FROM parameter_values WHERE name = 'block' AND run = 2") ==
        "257\n33\n");
    CHECK(ask(database, "SELECT name || value || unit FROM metric_values WHERE result = 3") ==
          "time_ms2.0ms\ngb_per_s50.0GB/s\nregisters18.0\nscore-2points\n");
    CHECK(ask(database, "SELECT result || objective FROM best_results") == "3score\n6time_ms\n");
    CHECK(ask(database, "SELECT result FROM winners") == "5\n");

    SuiteRun suite;
    SuiteRecorder recorder(database, suite, "abc");
    recorder.add(SuiteDevice{.id = "host", .name = "CPU"});
    recorder.add(SuiteResult{.device = "host", .workload = {.bytes = 8e6}, .samples = {2, 2, 2}});
    CHECK(ask(database, "SELECT device_name || git_commit || gb_per_s FROM suite_times") ==
          "CPUabc4.0\n");
    relabelRun(database, RunKind::Suite, 1, {.notes = "it's"});
    CHECK(listSuiteRuns(database).at(0).notes == "it's");
    CHECK_THROWS_WITH(relabelRun(database, RunKind::Suite, 2, {}), Contains("no suite run 2"));
}

}  // namespace hone::test
