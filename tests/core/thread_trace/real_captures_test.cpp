#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/profile/breakdown.h"
#include "core/trace/thread/corrections.h"
#include "core/trace/thread/thread_trace.h"
#include "tests/core/thread_trace/small_trace.h"

namespace hone::test {

TEST_CASE("figures recomputed from real wave files equal AMD's in every row") {
    const auto [name, waves] = GENERATE(table<std::string, std::size_t>({{"attention-a", 4},
                                                                         {"attention-b", 8},
                                                                         {"hgemm", 8},
                                                                         {"mla-decode", 32},
                                                                         {"quant", 260}}));
    const auto folder = sharedData("traces/amd-thread-trace/" + name);
    if (!folder) return;
    CAPTURE(name);
    const Profile profile = readThreadTrace(*folder);
    REQUIRE(profile.waves.traced.size() == waves);
    // Without AMD's figures, so that only the waves can give them.
    Listing bare = profile.listing;
    for (Instruction& instruction : bare.instructions) instruction.raw = {};
    const std::vector<att::Tally> tallies = att::tallyWaves(bare, profile.waves.traced);

    const nlohmann::json code = nlohmann::json::parse(readFile(*folder / "code.json"))["code"];
    REQUIRE(code.size() == tallies.size() + 1);
    std::size_t equal = 0;
    for (std::size_t at = 0; at < tallies.size(); ++at) {
        const nlohmann::json& row = code[at + 1];
        const RawCycles amd{row[6], row[7], row[8], row[9]};
        if (tallies[at].raw == amd && profile.listing.instructions[at].raw == amd) ++equal;
    }
    CHECK(equal == tallies.size());
    CHECK(hasNote(profile, fmt::format("equal AMD's in all {} rows", equal)));

    // Records overlap by a few cycles here and there.
    double lives = 0;
    for (const Wave& wave : profile.waves.traced) lives += double(wave.end - wave.begin);
    CHECK(totalCost(profile.listing).total == Approx(lives).epsilon(0.01));
}

TEST_CASE("a real launch starts on all engines at once, when they are aligned") {
    const auto folder = sharedData("traces/amd-thread-trace/hgemm");
    if (!folder) return;
    // By their own clocks, these waves start 1,508 cycles apart.
    const Profile profile = readThreadTrace(*folder);
    const auto [first, last] = std::ranges::minmax(profile.waves.traced, {}, &Wave::begin);
    CHECK(last.begin - first.begin < 50);
}

TEST_CASE("real statistics tables of three generations, and an empty one") {
    const auto folder = sharedData("traces/amd-statistics-csv");
    if (!folder) return;
    const auto read = [&](const std::string& name) {
        return readThreadTrace(*folder / (name + "_results1.csv")).listing;
    };
    const auto at = [](const Listing& listing, std::uint64_t address) {
        const auto found = std::ranges::find(listing.instructions, address, &Instruction::address);
        REQUIRE(found != listing.instructions.end());
        return *found;
    };

    const Listing gfx9 = read("mi300_shaderdata");
    CHECK(rawTotals(gfx9) == RawCycles{13712, 747376, 705536, 10716});
    CHECK(at(gfx9, 6852).raw.hits == 32);
    CHECK(at(gfx9, 6852).executions == 16);
    CHECK(namedCosts(gfx9, at(gfx9, 6852).costs) == Counters{{"barrier wait", 383300}});
    CHECK(at(gfx9, 6656).lines.size() == 3);
    CHECK(placeOf(gfx9.instructions[0])->file == "/dockerx/shaderdata.cpp");
    CHECK(!at(gfx9, 7204).caveat.empty());

    const Listing gfx11 = read("strix_barrier");
    CHECK(rawTotals(gfx11) == RawCycles{132, 7531, 779, 6887});
    CHECK(at(gfx11, 5656).executions == 16);
    CHECK(namedCosts(gfx11, at(gfx11, 5656).costs) == Counters{{"barrier wait", 1382}});
    CHECK(!at(gfx11, 5656).caveat.empty());
    CHECK(namedCosts(gfx11, at(gfx11, 5664).costs) == Counters{{"wave drain", 4994}});

    const Listing gfx12 = read("navi4_barriernop");
    CHECK(rawTotals(gfx12) == RawCycles{216, 16778, 15205, 5008});
    CHECK(namedCosts(gfx12, at(gfx12, 6192).costs) == Counters{{"barrier wait", 165}});
    CHECK(namedCosts(gfx12, at(gfx12, 6156).costs) == Counters{{"memory wait", 14156}});
    CHECK(namedCosts(gfx12, at(gfx12, 6340).costs) == Counters{{"wave drain", 722}});

    CHECK(read("mi350_histo0").instructions.empty());
}

}  // namespace hone::test
