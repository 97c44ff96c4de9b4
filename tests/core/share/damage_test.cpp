#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "core/share/merge.h"
#include "core/share/pack.h"
#include "tests/core/share/fixture.h"

namespace hone::test {
namespace {

/// While it lives, no file grows beyond `bytes`, as if the disk were full.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : m_handler(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit lowered{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &lowered);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &m_before);
        std::signal(SIGXFSZ, m_handler);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit m_before{};
    void (*m_handler)(int);
};

/// The message of the `Failure` that `work` throws. Catch can report only once the disk has room.
template <class Failure>
std::string failureOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Failure& error) {
        return error.what();
    }
    return "no failure";
}

/// The number of results.
std::size_t readEverything(const fs::path& database) {
    const Store store(database);
    std::size_t count = 0;
    for (const Run& run : store.runs()) {
        store.forEachResult(run, [&](const Result& result) {
            static_cast<void>(store.detail(result.id));
            ++count;
        });
        static_cast<void>(store.files(run));
    }
    return count;
}

}  // namespace

TEST_CASE("a disk that fills up keeps each commit, and nothing of the one that failed") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    std::optional<SharedDisk> shared;
    if (GENERATE(false, true)) shared.emplace();
    {
        Author author(database);
        author.measure({1, 2});
        CHECK_THAT(failureOf<Error>([&] {
                       const FullDisk full(1 << 19);
                       author.measure(std::vector<double>(4000, 1));
                   }),
                   Contains("p.db: the disk is full") && Contains("make room"));
        // There is room again, but this would go with results that are lost.
        CHECK_THROWS_WITH(author.finish(0.5), Contains("the disk is full"));
    }
    CHECK(ask(database, "SELECT time_ms FROM results") == "1.0\n2.0\n");
    CHECK(ask(database, "PRAGMA integrity_check") == "ok\n");
}

TEST_CASE("a database on a full disk can be read, with what a killed run left in its log") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    const fs::path killed = folder.path() / "killed.db";
    {
        Author author(database);
        author.measure({1, 2, 3});
        if (!exists(folder.path() / "p.db-wal"))
            return reportSkip("a test that needs a local disk");
        copy_file(database, killed);
        copy_file(folder.path() / "p.db-wal", folder.path() / "killed.db-wal");
    }
    std::size_t results = 0;
    {
        const FullDisk full(0);
        const Store other(killed);
        results = readEverything(database) + readEverything(killed);
    }
    CHECK(results == 6);
    CHECK(readEverything(killed) == 3);
}

TEST_CASE("a row that was spoilt by hand is refused by readers and by a merge") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    const fs::path team = folder.path() / "team.db";
    Author(database, {{"p.hone.toml", "format = 1"}}).measure({1, 2});
    const auto [edit, cause] = GENERATE(table<std::string, std::string>({
        {"results SET time_ms = 'slow'", "'slow' in place of a number"},
        {"results SET over_limit = x'00ff'", "in place of a number"},
        {"results SET status = 'fine'", "unknown word 'fine'"},
        {"results SET configuration = '[x,y]'", "result 1 is no list of numbers"},
        {"results SET configuration = '[0,-1]'", "result 1 is no list of numbers"},
        {"results SET configuration = '[0,2]'", "result 1 doesn't fit its run"},
        {R"(details SET steps = '[{"entry":3}]')", "steps lacks an entry"},
        {"details SET counters = 'none'", "details.counters is no JSON object"},
        {"runs SET replaced_constants = '{'", "runs.replaced_constants is no JSON object"},
        {"runs SET objectives = '[0,99]'", "objectives of run 1"},
        {"parameters SET choices = printf('%.*c', 100000, '[')", "nested too deeply"},
        {"contents SET content = 'format = 2'", "not as it was stored"},
    }));
    alter(database, "UPDATE " + edit);
    for (const std::string& message :
         {failureOf<InputError>([&] { readEverything(database); }), failureOf<InputError>([&] {
              mergeDatabases({&database, 1}, team);
          })})
        CHECK_THAT(message, Contains("p.db: the database is damaged") && Contains(cause));
}

TEST_CASE("a file that is cut off or overwritten is refused, and left as it is") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    const fs::path good = folder.path() / "good.db";
    Author(database).measure({1, 2});
    Author(good).measure({3});
    const std::string whole = readFile(database);
    constexpr std::size_t page = 4096;
    const std::string spoilt =
        GENERATE_REF(whole.substr(0, whole.size() / 2), std::string("block,time_ms\n32,1.5\n"),
                     whole.substr(0, page) + std::string(page, '\0') + whole.substr(2 * page));
    writeFile(database, spoilt, Durability::Unsynced);
    for (const std::string& message :
         {failureOf<InputError>([&] { readEverything(database); }),
          failureOf<InputError>([&] { Author(database).measure({1}); }), failureOf<InputError>([&] {
              mergeDatabases({&good, 1}, database);
          })})
        CHECK_THAT(message, Contains("p.db: ") && Contains("damaged"));
    CHECK((readFile(database) == spoilt));
}

TEST_CASE("a pipe is no database, and a pack doesn't land beside an old log") {
    TempFolder folder;
    const fs::path pipe = folder.path() / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    CHECK_THROWS_WITH(Recorder(pipe), Contains("must be a plain file"));
    folder.write("pack.db-wal", "");
    CHECK_THROWS_WITH(packProject(folder.path() / "p.hone.toml", folder.path() / "pack.db"),
                      Contains("pack.db-wal: this file exists"));
}

TEST_CASE("what a DELETE leaves behind doesn't join a later run") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    {
        Author deleted(database);
        deleted.measure({9});
        deleted.finish(9);
    }
    alter(database, "DELETE FROM runs; DELETE FROM results");
    Author(database).measure({NAN, 2});
    const Store store(database);
    CHECK(store.resultCount(store.runs().at(0)) == 2);
    CHECK(store.finalists(store.runs().at(0)).empty());
}

TEST_CASE("a result whose samples are no times is not reused") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    Author(database).measure({1, 1, 1});
    alter(database,
          "UPDATE details SET samples_ms = zeroblob(8) WHERE result = 2;"
          "UPDATE details SET samples_ms = NULL WHERE result = 3");
    Recorder recorder(database);
    CHECK(recorder.findReusable("key1", 0).has_value());
    CHECK(!recorder.findReusable("key2", 0).has_value());
    CHECK(!recorder.findReusable("key3", 0).has_value());
}

TEST_CASE("a new run mends the stored copy of a source that it shares") {
    const TempFolder folder;
    const fs::path database = folder.path() / "p.db";
    const std::vector<SourceFile> files{{"p.hone.toml", "format = 1"}};
    Author(database, files).measure({1});
    alter(database, "UPDATE contents SET content = zeroblob(10)");
    Author(database, files).measure({2});
    CHECK(readEverything(database) == 2);
}

}  // namespace hone::test
