#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "core/profile/breakdown.h"
#include "core/trace/thread/thread_trace.h"
#include "tests/core/thread_trace/small_trace.h"

namespace hone::test {
namespace {

Profile readTable(std::string_view text) {
    TempFolder folder;
    return readThreadTrace(writeTrace(folder, {{"stats.csv", std::string(text)}}) / "stats.csv");
}

/// From instructions of four bytes, each with its "hits,latency,stall,idle".
std::string tableOf(const std::vector<std::pair<std::string, std::string>>& rows) {
    std::string text =
        "CodeObj,Vaddr,Instruction,Hitcount,Latency,Stall,Idle,Source\n"
        "1,0,\"; _Z1kii\",0,0,0,0,\"k(int, int)\"\n";
    for (std::size_t at = 0; at < rows.size(); ++at) {
        text += fmt::format("1,{},\"{}\",{},\"k.hip:{}\"\n", 4 * at, rows[at].first,
                            rows[at].second, at + 1);
    }
    return text;
}

std::string plainTable() {
    return tableOf({{"s_mov_b32 s0, 0", "4,5000000000,0,70"},
                    {"s_barrier", "8,400,384,0"},
                    {"s_sendmsg sendmsg(MSG_INTERRUPT)", "4,16,0,3"},
                    {"s_endpgm", "4,16,0,0"}});
}

}  // namespace

TEST_CASE("a statistics table gives the same parts as wave files, as far as it can") {
    const Profile profile = readTable(plainTable());
    const Listing& listing = profile.listing;
    CHECK(profile.kernel == "k(int, int)");
    CHECK(rawTotals(listing) == RawCycles{20, 5'000'000'432, 384, 73});
    CHECK(namedCosts(listing, totalCost(listing).parts) == Counters{{"issue", 5'000'000'016},
                                                                    {"wave start", 70},
                                                                    {"idle", 3},
                                                                    {"barrier wait", 400},
                                                                    {"wave drain", 16}});
    CHECK(listing.instructions[1].executions == 4);
    CHECK_THAT(listing.instructions[3].caveat, Catch::Contains("drain"));
    for (const ClassCost& sum : costByClass(listing)) {
        if (sum.kind == InstructionClass::Messaging) CHECK(sum.total == 19);
    }
}

TEST_CASE("a barrier is halved by its own block, not by its neighbours") {
    // The loop runs twice, and starts at the barrier.
    const auto executions = [](const std::string& barrier) {
        return readTable(tableOf({{"s_mov_b32 s0, 0", "4,16,0,0"},
                                  {"s_barrier", barrier},
                                  {"s_cbranch_scc1 65534", "8,32,0,0"},
                                  {"s_endpgm", "4,900,0,0"}}))
            .listing.instructions[1]
            .executions;
    };
    CHECK(executions("8,80,80,0") == 8);
    CHECK(executions("16,80,48,0") == 8);
}

TEST_CASE("a barrier alone in its block follows the others, or is marked") {
    const auto lone = [](const std::string& other) {
        return readTable(tableOf({{"s_barrier", other},
                                  {"s_cbranch_scc1 1", "4,16,0,0"},
                                  {"s_barrier", "4,40,40,0"},
                                  {"s_endpgm", "4,900,0,0"}}))
            .listing.instructions[2];
    };
    CHECK(lone("8,80,64,0").executions == 2);
    CHECK(lone("4,80,80,0").executions == 4);
    CHECK_THAT(lone("4,80,80,0").caveat, Catch::Contains("twice"));
}

TEST_CASE("an instruction that leaves no record ran as often as its block") {
    const Profile profile = readTable(
        tableOf({{"s_delay_alu instid0(VALU_DEP_1)", "0,0,0,0"}, {"s_endpgm", "6,900,0,0"}}));
    CHECK(profile.listing.instructions[0].executions == 6);
    CHECK(profile.listing.instructions[0].raw.hits == 0);
    CHECK(hasNote(profile, "s_delay_alu"));
}

TEST_CASE("a table reads the same as a spreadsheet saves it") {
    std::string saved = "\xEF\xBB\xBFMy kernel\r\n";
    bool quoted = false;
    for (const char letter : plainTable()) {
        quoted ^= letter == '"';
        saved += letter == '\n' ? "\r\n" : std::string(1, letter == ',' && !quoted ? ';' : letter);
    }
    const Profile profile = readTable(saved + ";;;;;;;\r\n");
    CHECK(rawTotals(profile.listing) == rawTotals(readTable(plainTable()).listing));
    CHECK(profile.listing.instructions.at(3).lines == std::vector<SourcePlace>{{"k.hip", 4}});
}

TEST_CASE("a table that is cut off anywhere before its last instruction's figures is refused") {
    const std::string whole = plainTable();
    const std::size_t header = whole.find('\n');
    for (std::size_t length = 1; length < whole.rfind(','); ++length) {
        // A header alone is how rocprofv3 says that it met no wave.
        if (length == header || length == header + 1) continue;
        CHECK_THROWS_WITH(readTable(whole.substr(0, length)), Catch::Contains("cut off"));
    }
}

TEST_CASE("a table's wrong cell is named with its line") {
    std::string text = plainTable();
    replaceIn(text, "400", "4e2");
    CHECK_THROWS_WITH(readTable(text), Catch::Contains("stats.csv:4: Latency is '4e2'"));
    text = plainTable();
    replaceIn(text, "400", "4503599627370000");
    CHECK_THROWS_WITH(readTable(text), Catch::Contains("stats.csv:4: its hits and cycles add up"));
    text = plainTable();
    replaceIn(text, "1,8,", "1,2,");
    CHECK_THROWS_WITH(readTable(text), Catch::Contains("stats.csv:5: the rows must be in"));
}

}  // namespace hone::test
