#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "tests/cli/sandbox.h"

using namespace hone::test;

namespace {

std::string oneKernelTrace(int microseconds) {
    return fmt::format(R"([{{"ph":"X","cat":"kernel","name":"k","ts":1,"dur":{}}}])", microseconds);
}

}  // namespace

TEST_CASE_METHOD(Sandbox, "trace reports, stores, lists, compares and exports a timeline",
                 "[trace]") {
    write("in/a.json", oneKernelTrace(2));
    write("b.json", oneKernelTrace(5));
    CHECK(hone("trace in/a.json --json").json()["kernels"] ==
          Json{{"count", 1}, {"total_ns", 2000}});
    CHECK(std::distance(std::filesystem::directory_iterator(path() / "in"), {}) == 1);

    CHECK(hone("trace in/a.json --db t.db --json").json()["id"] == 1);
    CHECK(hone("trace b.json --db t.db --against 1 --json").json()["changes"][0]["change_ns"] ==
          3000);
    CHECK_THAT(hone("trace t.db").out, Catch::Contains("--show 2"));
    CHECK_THAT(hone("trace t.db --show 1 --against b.json").out,
               Catch::Contains("-3.000 us") && Catch::Contains("-60.0%"));
    CHECK(hone("trace t.db --show 2 --perfetto p.json --csv b.csv").status == 0);
    CHECK(Json::parse(hone::readFile(path() / "p.json"))["traceEvents"].back()["dur"] == 5);
    CHECK_THAT(hone::readFile(path() / "b.csv"), Catch::Contains("kernel,k,1,5000,"));

    for (const char* words :
         {"t.db --show 3", "t.db --run 1", "t.db --csv x.csv", "b.json --csv ./b.json",
          "b.json --perfetto t.db", "b.csv --db new.db", "b.json --against b.csv --db new.db"}) {
        CAPTURE(words);
        CHECK(hone(fmt::format("trace {}", words)).status == 2);
    }
    CHECK_FALSE(exists(path() / "new.db"));
    CHECK(hone("trace t.db --json").json()["timelines"].size() == 2);
}

TEST_CASE_METHOD(Sandbox, "trace shows a run's own launches", "[trace]") {
    copyCase("cl", "axpy");
    tune("--budget 2");
    const Json report = hone("trace p.hone.db --run 1 --json").json();
    CHECK(report["kernels"]["count"] > 2);
    CHECK(report["copies"]["count"] > 0);
    CHECK(report["breakdown"][0]["name"] == "axpy");
    CHECK_THAT(report["breakdown"].dump(), Catch::Contains("block_size_x"));
}

TEST_CASE_METHOD(Sandbox, "trace takes thread traces too", "[trace]") {
    write("stats.csv",
          "CodeObj,Vaddr,Instruction,Hitcount,Latency,Stall,Idle,Source\n"
          "1,256,s_nop 0,2,8,1,3,\n1,260,s_endpgm,2,8,0,0,\n");
    CHECK(hone("trace stats.csv --db t.db --json").json()["totals"] ==
          Json{{"hits", 4}, {"latency", 16}, {"stall", 1}, {"idle", 3}});
    CHECK_THAT(hone("trace t.db").out, Catch::Contains("--profile 1"));
    CHECK(hone("trace t.db --profile 1 --against stats.csv --json").json().contains("diff"));
    write("a.json", oneKernelTrace(2));
    CHECK_THAT(hone("trace a.json --against stats.csv").err, Catch::Contains("cannot be compared"));
}
