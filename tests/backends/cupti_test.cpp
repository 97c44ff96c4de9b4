#include <algorithm>
#include <catch2/catch.hpp>

#include "backends/cupti/counter_set.h"
#include "backends/cupti/disassembly.h"
#include "core/profile/counters.h"
#include "tests/backends/compiling.h"
#include "tests/support/environment.h"

namespace hone::test {
namespace {

using Catch::Contains;

const cupti::Cupti& hostCupti() {
    static const cupti::Cupti api = [] {
        const cupti::Cupti loaded = cupti::load(compileTarget("sm_90").value());
        // Without a GPU this fails, but has by then set up the host's part.
        auto params = HONE_CUPTI_PARAMS(CUpti_Profiler_Initialize_Params);
        loaded.cuptiProfilerInitialize(&params);
        return loaded;
    }();
    return api;
}

cupti::CounterSet countersOf(const std::string& chip, const std::vector<std::string>& names,
                             bool optional = false) {
    return {hostCupti(), chip, {}, names, optional};
}

const std::string& cubinWithLines() {
    static const Bytes image = [] {
        Build build = buildOf(R"(__device__ __forceinline__ float square(float x) {
    return x * x;
}
__device__ __noinline__ float apart(float x) { return x + 7; }
extern "C" __global__ void other(int* p) { *p = 1; }
extern "C" __global__ void k(float* y) {
    const float value = square(y[threadIdx.x]);
    y[threadIdx.x] = apart(value);
})",
                              {"k"}, Language::Cuda);
        build.options = {"-lineinfo"};
        return runtimeCompiler(compileTarget("sm_90").value())
            ->compile({&build, 1})[0]
            .binary.image;
    }();
    return *image;
}

/// The lines of each instruction, which must all be in user.cu.
std::set<std::vector<int>> framesIn(const Listing& listing) {
    std::set<std::vector<int>> all;
    for (const Instruction& instruction : listing.instructions) {
        std::vector<int> lines;
        for (const SourcePlace& place : instruction.lines) {
            REQUIRE_THAT(place.file, Catch::EndsWith("user.cu"));
            lines.push_back(place.line);
        }
        all.insert(lines);
    }
    return all;
}

}  // namespace

TEST_CASE("Hone's counters exist, and the quick ones take one pass", "[cupti]") {
    const std::string chip = GENERATE("GH100", "AD102", "GB202");
    CHECK(countersOf(chip, quickCounters()).passes() == 1);
    const cupti::CounterSet full = countersOf(chip, fullCounters());
    CHECK(full.names().size() == fullCounters().size());
    CHECK(full.passes() > 1);
}

TEST_CASE("An unknown counter is refused with a hint, unless it is optional", "[cupti]") {
    CHECK_THROWS_AS(countersOf("GH100", {"nonsense"}), InputError);
    CHECK_THROWS_WITH(countersOf("GH100", {"dram__byte_read.sum"}),
                      Contains("did you mean 'dram__bytes_read.sum'"));
    CHECK_THROWS_WITH(countersOf("GH100", {"dram__bytes_read.summ"}),
                      Contains("did you mean 'dram__bytes_read.sum'"));
    CHECK_THROWS_WITH(countersOf("GH100", {"dram__bytes_read"}),
                      Contains("needs a suffix, as in 'dram__bytes_read.sum'"));
    CHECK(countersOf("GH100", {"nonsense", counter::cycles}, true).names().size() == 1);
}

TEST_CASE("What rules counters out is said plainly", "[cupti]") {
    const auto [result, words] = GENERATE(table<CUptiResult, std::string>(
        {{CUPTI_ERROR_INSUFFICIENT_PRIVILEGES, "NVreg_RestrictProfilingToAdminUsers=0"},
         {CUPTI_ERROR_HARDWARE_BUSY, "another program"},
         {CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED, "under another profiler"},
         {CUPTI_ERROR_MIG_DEVICE_NOT_SUPPORTED, "MIG"},
         {CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED, "virtual GPU"},
         {CUPTI_ERROR_OUT_OF_MEMORY, "CUPTI_ERROR_OUT_OF_MEMORY"}}));
    CHECK_THROWS_AS(hostCupti().check(result), ProbeRefused);
    CHECK_THROWS_WITH(hostCupti().check(result), Contains(words));
    CHECK_THROWS_WITH(cupti::load({.compiler = "NVRTC 7.0"}),
                      Contains("libcupti.so.7 was not found"));
}

TEST_CASE("Without a working disassembler, instructions still have their lines", "[cupti]") {
    const cupti::Disassembly found =
        cupti::disassemble(hostCupti(), cubinWithLines(), {"k"}, GENERATE("", "/bin/false"));
    CHECK(found.listing.functions == std::vector<std::string>{"k"});
    const auto frames = framesIn(found.listing);
    for (const int line : {2, 4, 7, 8}) CHECK(frames.contains({line}));
    CHECK(found.find({"k", 32}) == 2);
    CHECK_FALSE(found.find({"k", 1 << 20}));
    CHECK_FALSE(found.find({"other", 0}));
    CHECK(found.listing.instructions[found.find({"$k$_Z5apartf", 0}).value()].lines.at(0).line ==
          4);
}

TEST_CASE("The disassembler gives text, and the callers of inlined lines", "[cupti]") {
    const std::filesystem::path disassembler = cupti::findDisassembler();
    if (disassembler.empty()) return reportSkip("nvdisasm is not installed");
    const Listing listing =
        cupti::disassemble(hostCupti(), cubinWithLines(), {"k"}, disassembler).listing;
    CHECK(framesIn(listing).contains({2, 7}));
    for (const Instruction& instruction : listing.instructions) {
        CHECK_FALSE(instruction.text.empty());
        if (instruction.text.starts_with("FMUL")) CHECK(instruction.lines.at(0).line == 2);
        if (instruction.text.starts_with("STG")) CHECK(instruction.lines.at(0).line == 8);
    }
}

}  // namespace hone::test
