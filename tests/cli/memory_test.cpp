#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <thread>

#include "core/store/store.h"
#include "tests/cli/sandbox.h"

using namespace hone;
using namespace hone::test;
using Catch::Contains;

TEST_CASE("a worker that floods its output fills neither memory nor the database", "[memory]") {
    Sandbox sandbox;
    sandbox.write("k.c", R"(#include <string.h>
#include <unistd.h>
void k(int* y) {
    static char noise[1 << 20];
    memset(noise, 'x', sizeof noise);
    for (long megabytes = mode == 1 ? 1000000 : mode * 8; megabytes > 0; --megabytes)
        *y = write(1 + megabytes % 2, noise, sizeof noise) > 0;
    *y = 1;
})");
    sandbox.write("p.hone.toml", R"(format = 1
[kernel.k]
source = "k.c"
timeout = "1s"
arguments = [{ name = "y", type = "int32", size = 1, expect = 1 }]
parameters = { mode = [1, 2, 0] })");
    const pid_t tuning = sandbox.start("tune p.hone.toml --json --strategy exhaustive");
    double peak = 0;
    REQUIRE(eventually([&] {
        const std::vector<pid_t> supervisors = sandbox.processes("supervisor");
        for (const pid_t process : supervisors) peak = std::max(peak, peakMegabytes(process));
        return peak > 0 && supervisors.empty();
    }));
    const Json summary = sandbox.finish(tuning).json();
    CHECK(summary["counts"] == Json{{"ok", 2}, {"timeout", 1}});
    CHECK(summary["best"]["parameters"]["mode"] == 0);
    CHECK(peak < 60);
    CHECK(file_size(sandbox.path() / "p.hone.db") < 1 << 20);
}

TEST_CASE("memory stays flat over 100,000 configurations", "[.][long][memory]") {
    Sandbox sandbox;
    sandbox.write("k.c", "void k(int* y, int a, int b) { *y = a + b + 0 * stage; }");
    sandbox.write("p.hone.toml", R"toml(format = 1
[kernel.k]
source = "k.c"
cache = "warm"
arguments = [{ name = "y", type = "int32", size = 1, expect = "first + second" },
             { name = "a", type = "int32", value = "first" },
             { name = "b", type = "int32", value = "second" }]
parameters = { stage = "range(10)", first = "range(100)", second = "range(100)" })toml");
    const pid_t tuning = sandbox.start("tune p.hone.toml --json --strategy random");
    // Of all its processes together.
    const auto peakAt = [&](std::size_t results) {
        REQUIRE(eventually([&] { return exists(sandbox.path() / "p.hone.db"); }));
        while (true) {
            const Store store(sandbox.path() / "p.hone.db");
            if (!store.runs().empty() && store.resultCount(store.runs().front()) >= results) break;
            REQUIRE_FALSE(sandbox.processes("supervisor").empty());
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        }
        double total = 0;
        for (const pid_t process : sandbox.processes("hone")) total += peakMegabytes(process);
        fmt::print("{:.1f} MB after {} results\n", total, results);
        return total;
    };
    const double early = peakAt(10'000);
    CHECK(peakAt(98'000) < 1.1 * early);
    CHECK(sandbox.finish(tuning).json()["counts"] == Json{{"ok", 100'000}});
}
