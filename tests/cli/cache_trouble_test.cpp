#include <sched.h>
#include <sys/mount.h>

#include <catch2/catch.hpp>
#include <fstream>
#include <random>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

namespace {

namespace fs = std::filesystem;

void writeCounting(Sandbox& sandbox) {
    sandbox.write("k.c", "void k(int* y) { for (int i = 0; i < 64; ++i) y[i] = i + 0 * stage; }");
    sandbox.write("p.hone.toml", R"toml(format = 1
[kernel.k]
source = "k.c"
cache = "warm"
arguments = [{ name = "y", type = "int32", size = 64, expect = "i" }]
parameters = { stage = "range(100000)" })toml");
}

/// A file system of 16 MB that only this process and its children see. It needs root.
class SmallDisk : public TempFolder {
public:
    SmallDisk()
        : m_mounted(unshare(CLONE_NEWNS) == 0 &&
                    mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
                    mount("none", path().c_str(), "tmpfs", 0, "size=16m") == 0) {
        if (!m_mounted) reportSkip("the test of a full disk, which must mount one");
    }
    ~SmallDisk() {
        if (m_mounted) umount2(path().c_str(), MNT_DETACH);
    }

    [[nodiscard]] bool mounted() const { return m_mounted; }
    void fill() const { std::ofstream(path() / "filler") << std::string(16 << 20, 'x'); }

private:
    bool m_mounted;
};

}  // namespace

TEST_CASE("a damaged or unusable cache changes no result", "[cache]") {
    Sandbox sandbox;
    writeCounting(sandbox);
    sandbox.useCache(sandbox.path() / "cache");
    const auto counts = [&] {
        return sandbox.tune("--strategy exhaustive --budget 3 --fresh")["counts"];
    };
    REQUIRE(counts() == Json{{"ok", 3}});
    std::mt19937 random(1);
    int damaged = 0;
    for (const auto& entry : fs::recursive_directory_iterator(sandbox.path() / "cache")) {
        if (!entry.is_regular_file()) continue;
        std::string content = readFile(entry);
        const std::size_t at = random() % content.size();
        if (++damaged % 2 == 0) {
            content[at] ^= 1;
        } else {
            content.resize(at);
        }
        std::ofstream(entry.path()) << content;
    }
    REQUIRE(damaged >= 4);
    CHECK(counts() == Json{{"ok", 3}});
    sandbox.useCache(sandbox.write("not-a-folder", ""));
    CHECK(counts() == Json{{"ok", 3}});
}

TEST_CASE("a cache's disk that fills up blames no configuration", "[cache]") {
    const SmallDisk disk;
    if (!disk.mounted()) return;
    Sandbox sandbox;
    writeCounting(sandbox);
    sandbox.useCache(disk.path());
    const pid_t tuning = sandbox.start("tune p.hone.toml --strategy exhaustive --time 30s");
    REQUIRE(eventually([&] { return !sandbox.results().empty(); }));
    // Again and again, since each compile frees its files.
    REQUIRE(eventually([&] { return disk.fill(), sandbox.processes("supervisor").empty(); }));
    const Output output = sandbox.finish(tuning);
    CHECK(output.status == 1);
    CHECK_THAT(output.err, Contains(disk.path()) && Contains("No space left"));

    disk.fill();
    const std::size_t finished = sandbox.results().size();
    const Json resumed =
        sandbox.tune("--strategy exhaustive --budget " + std::to_string(finished + 2));
    CHECK(resumed["reused"] == finished);
    CHECK(resumed["counts"] == Json{{"ok", finished + 2}});
}
