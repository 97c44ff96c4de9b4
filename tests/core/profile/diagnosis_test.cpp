#include "core/profile/diagnosis.h"

#include <rapidcheck.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "core/profile/counters.h"
#include "core/profile/source_paths.h"

namespace hone::test {
namespace {

using Topics = std::vector<std::string>;

/// Three instructions on lines 1 to 3, of a kernel without a fault. Line 3 takes the most time.
struct Patient {
    Profile profile{.metrics = {{"time_ms", 1}}};
    std::vector<Counters> byInstruction;
    Circumstances circumstances;

    Patient() {
        for (const HardwareUnit& unit : hardwareUnits()) profile.counters[unit.counter] = 10;
        profile.counters.insert({{counter::cycles, 1000},
                                 {counter::activeCycles, 950},
                                 {counter::cyclesOfAll, 1000},
                                 {counter::instructions, 300},
                                 {counter::activeThreads, 32},
                                 {counter::localLoads, 0},
                                 {counter::localStores, 0},
                                 {counter::bytesRead, 32 * 1200},
                                 {counter::bytesWritten, 0}});
        profile.listing.parts = {"long scoreboard", "wait"};
        for (const int line : {1, 2, 3}) {
            profile.listing.instructions.push_back(
                {.lines = {{"k.cu", line}}, .costs = {100.0 * line, 1}});
            byInstruction.push_back({{counter::executions, 100},
                                     {counter::threadExecutions, 3200},
                                     {counter::globalSectors, 400},
                                     {counter::idealGlobalSectors, 400},
                                     {counter::sharedPasses, 100},
                                     {counter::idealSharedPasses, 100}});
        }
    }

    void load(std::string_view label, double percent) {
        profile.counters[std::ranges::find(hardwareUnits(), label, &HardwareUnit::label)->counter] =
            percent;
    }

    /// Each finding as "topic" or "topic:line".
    Topics topics() {
        for (const auto& [name, total] : combined(byInstruction)) profile.counters[name] = total;
        circumstances.byInstruction = byInstruction;
        profile.findings = diagnose(profile, circumstances);
        Topics all;
        for (const Finding& finding : profile.findings) {
            CHECK_THAT(finding.statement + finding.evidence, !Catch::Contains("nan"));
            all.push_back(finding.topic +
                          (finding.line ? ":" + std::to_string(finding.line->line) : ""));
        }
        return all;
    }
};

Topics topicsOf(const std::vector<Finding>& findings) {
    Topics all;
    for (const Finding& finding : findings) all.push_back(finding.topic);
    return all;
}

}  // namespace

TEST_CASE_METHOD(Patient, "The busiest unit is the limiter, if it is busy enough") {
    CHECK(topics() == Topics{"latency_bound:3"});
    CHECK_THAT(profile.findings[0].evidence, Catch::Contains("wait for data from global"));
    load("the L2 cache", 70);
    CHECK(topics() == Topics{"memory_bound:3"});
    CHECK_THAT(profile.findings[0].statement, Catch::Contains("L2"));
    load("device memory", 62);
    CHECK(topics() == Topics{"memory_bound:3"});
    CHECK_THAT(profile.findings[0].statement, Catch::Contains("device memory"));
    load("the FP64 pipe", 90);
    CHECK(topics() == Topics{"arithmetic_bound:3"});
    CHECK_THAT(profile.findings[0].statement, Catch::Contains("FP64"));
}

TEST_CASE_METHOD(Patient, "Scattered access is blamed on its line, where it costs") {
    byInstruction[1][counter::globalSectors] = 3200;
    CHECK(topics() == Topics{"latency_bound:3", "uncoalesced:2"});
    load("device memory", 90);
    CHECK(topics() == Topics{"memory_bound:3"});
    profile.counters[counter::bytesRead] *= 3;
    CHECK(topics() == Topics{"memory_bound:3", "uncoalesced:2"});
    load("the FMA pipe", 95);
    CHECK(topics() == Topics{"arithmetic_bound:3"});
}

TEST_CASE_METHOD(Patient, "Bank conflicts are blamed on their line, where they cost") {
    byInstruction[0][counter::sharedPasses] = 400;
    CHECK(topics() == Topics{"latency_bound:3", "bank_conflicts:1"});
    profile.counters[counter::cyclesOfAll] *= 10;
    CHECK(topics() == Topics{"latency_bound:3"});
}

TEST_CASE_METHOD(Patient, "Spills are told from arrays in local memory") {
    profile.metrics["spill_bytes"] = 8;
    CHECK(topics() == Topics{"latency_bound:3"});
    profile.counters[counter::localLoads] = 100;
    byInstruction[1][counter::localSectors] = 400;
    CHECK(topics() == Topics{"latency_bound:3", "spills:2"});
    profile.metrics["spill_bytes"] = 0;
    CHECK(topics() == Topics{"latency_bound:3", "local_memory:2"});
}

TEST_CASE_METHOD(Patient, "Divergence, a chain and idle multiprocessors are found") {
    profile.counters[counter::activeThreads] = 22;
    byInstruction[0][counter::threadExecutions] = 200;
    profile.listing.instructions[1].costs[1] = 1000;
    profile.counters[counter::activeCycles] = 300;
    CHECK(topics() ==
          Topics{"latency_bound:2", "divergence:1", "dependent_chain:2", "idle_multiprocessors"});
    load("instruction issue", 90);
    CHECK(topics() == Topics{"arithmetic_bound:2", "divergence:1", "idle_multiprocessors"});
}

TEST_CASE("Without counters, a diagnosis says only what the resources show") {
    Profile profile{.metrics = {{"time_ms", 1}, {"gb_per_s", 500}}};
    Circumstances circumstances{.device = {.peakBytesPerSecond = 1e12, .multiprocessors = 100}};
    CHECK(diagnose({}).empty());
    CHECK(topicsOf(diagnose(profile, circumstances)) == Topics{"unknown_limiter"});
    profile.metrics = {{"time_ms", 1},    {"gb_per_s", 900},  {"spill_bytes", 16},
                       {"occupancy", 25}, {"registers", 128}, {"block_multiple", 32}};
    circumstances.blocks = 10;
    circumstances.blockSize = 40;
    circumstances.occupancyLimiter = Limiter::Registers;
    const std::vector<Finding> findings = diagnose(profile, circumstances);
    CHECK(topicsOf(findings) ==
          Topics{"memory_bound", "spills", "small_grid", "partial_warps", "occupancy"});
    CHECK_THAT(findings.back().statement, Catch::Contains("128 registers"));
}

TEST_CASE("Differences name what changed, and nothing else") {
    Patient good;
    Patient bad;
    good.topics();
    CHECK(topicsOf(differences(good.profile, good.profile)) == Topics{"time"});
    CHECK_THAT(differences(good.profile, good.profile)[0].statement, Catch::Contains("cannot"));
    bad.profile.metrics["time_ms"] = 2;
    bad.byInstruction[0][counter::sharedPasses] = 400;
    bad.topics();
    const std::vector<Finding> found = differences(good.profile, bad.profile);
    CHECK(topicsOf(found) == Topics{"time", "bank_conflicts", "shared_traffic"});
    CHECK_THAT(found[0].statement, Catch::Contains("0.5 times"));
    CHECK_THAT(found[1].statement, Catch::StartsWith("Only in the baseline"));
    CHECK_THAT(found[2].statement, Catch::Contains("lower"));
    CHECK(differences({}, bad.profile).empty());
}

TEST_CASE("A sequence's counts add up, and its rates are weighted") {
    const std::vector<Counters> launches{{{counter::cycles, 300},
                                          {deviceMemory.counter, 80},
                                          {counter::instructions, 10},
                                          {counter::activeThreads, 32}},
                                         {{counter::cycles, 100},
                                          {deviceMemory.counter, 40},
                                          {counter::instructions, 30},
                                          {counter::activeThreads, 16}}};
    CHECK(combined(launches) == Counters{{counter::cycles, 400},
                                         {deviceMemory.counter, 70},
                                         {counter::instructions, 40},
                                         {counter::activeThreads, 20}});
    CHECK(rc::check([] {
        const auto copies = *rc::gen::inRange<std::size_t>(1, 20);
        Counters one;
        for (const std::string& name : fullCounters()) one[name] = *rc::gen::inRange(1, 100);
        for (const auto& [name, value] : combined(std::vector(copies, one))) {
            const bool adds =
                name.ends_with(".sum") || name.ends_with(".max") || name.ends_with(".avg");
            RC_ASSERT(value == one[name] * (adds ? static_cast<double>(copies) : 1));
        }
    }));
}

TEST_CASE("A compiler's paths become those of the sources") {
    const std::vector<SourceFile> sources{{"k.cu"}, {"lib/k.cu"}, {"../é b.h"}};
    const auto [compiled, expected] = GENERATE(table<std::string, std::string>(
        {{"k.cu", "k.cu"},
         {"/tmp/w/k.cu", "k.cu"},
         {"/tmp/w/lib/k.cu", "lib/k.cu"},
         {"/tmp/w/../é b.h", "../é b.h"},
         {"/tmp/é b.h", "../é b.h"},
         {"/cuda/bin/../include/block.cu", "/cuda/include/block.cu"}}));
    Listing listing{.instructions = {{.lines = {{compiled, 1}}}}};
    matchSourcePaths(listing, sources);
    CHECK(listing.instructions[0].lines[0].file == expected);
}

}  // namespace hone::test
