#include "core/profile/profile_store.h"

#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/profile/profile_export.h"
#include "core/profile/wave_blobs.h"
#include "core/store/database.h"
#include "tests/support/environment.h"

namespace hone::test {
namespace {

Profile profileWithEverything() {
    return {
        .kernel = "k'); DROP TABLE profiles; --",
        .configuration = "block=64",
        .origin = "/été",
        .deviceName = "gfx9",
        .result = 7,
        .metrics = {{"time_ms", 0.25}},
        .counters = {{"SQ_WAVES", 64}},
        .findings = {{"a", "First.", "Because.", SourcePlace{"k.hip", 2}}, {"b", "Second.", ""}},
        .listing = {CostUnit::Cycles,
                    {"issue", "wait"},
                    {"f", "g"},
                    {{0, UINT64_MAX, "s_nop 0", {{"h.h", 1}, {"k.hip", 2}}, 3, {1.5, 0}},
                     {1, 8, "s_endpgm", {}, unknown, {0, 9}, {1, 1ULL << 40, 3, 4}, "Odd."}}},
        .sources = {{"k.hip", "one\ntwo\n"}, {"h.h", ""}},
        .waves = {{{1, 2, 3, 4, 50, 90, {{WaveState::Stalled, 40}}, {{55, 1, 2, 3}}, {{1, {0}}}}},
                  {{50, 1, 2, true}, {90, 1, 2, false}}},
        .notes = {"z", "a"}};
}

void alterProfiles(const std::filesystem::path& database, const std::string& statements) {
    sql::execute(sql::open(database, sql::Mode::Write).get(), statements);
}

}  // namespace

TEST_CASE("a stored profile comes back as it was") {
    TempFolder folder;
    const auto database = folder.path() / "p.db";
    Profile bare;
    Profile stored = profileWithEverything();
    storeProfile(database, bare);
    storeProfile(database, stored);
    CHECK(stored.id == 2);
    CHECK(stored.uuid != bare.uuid);

    const Profile loaded = loadProfile(database, stored.id);
    CHECK(jsonText(toJson(loaded)) == jsonText(toJson(stored)));
    CHECK(instructionCsv(loaded.listing) == instructionCsv(stored.listing));
    CHECK(loaded.listing.instructions[0].lines == stored.listing.instructions[0].lines);
    CHECK(loaded.sources.size() == 2);
    const Wave& wave = loaded.waves.traced.at(0);
    CHECK(std::vector<std::int64_t>{wave.engine, wave.computeUnit, wave.simd, wave.slot, wave.begin,
                                    wave.end} == std::vector<std::int64_t>{1, 2, 3, 4, 50, 90});
    CHECK(packed(wave.states) == "\x08\x50");
    CHECK(packed(wave.executions) == "\x6E\x02\x04\x06");
    CHECK(wave.waits.at(0).awaited == std::vector<std::uint32_t>{0});
    CHECK(packed(loaded.waves.occupancy) == packed(stored.waves.occupancy));

    const std::vector<Profile> listed = listProfiles(database);
    REQUIRE(listed.size() == 2);
    CHECK(jsonText(toJson(listed[0])) == jsonText(toJson(bare)));
    CHECK(listed[1].findings.size() == 2);
    CHECK(listed[1].listing.instructions.empty());
    CHECK_THROWS_WITH(loadProfile(database, 3), Catch::Contains("no profile 3"));
}

TEST_CASE("a profile that fails halfway leaves nothing behind") {
    TempFolder folder;
    const auto database = folder.path() / "p.db";
    Profile first;
    storeProfile(database, first);
    alterProfiles(database,
                  "CREATE TRIGGER full BEFORE INSERT ON profile_occupancy "
                  "BEGIN SELECT RAISE(FAIL, 'disk full'); END");
    const std::string before = readFile(database);
    Profile second = profileWithEverything();
    CHECK_THROWS_WITH(storeProfile(database, second), Catch::Contains("disk full"));
    CHECK(second.id == 0);
    CHECK((readFile(database) == before));
}

TEST_CASE("a damaged profile is an input error that names the database") {
    const std::string damage = GENERATE(
        "UPDATE profiles SET unit = 'furlongs'", "UPDATE profile_instructions SET function = -1",
        "DELETE FROM profile_instructions WHERE position = 0",
        "UPDATE profile_frames SET instruction = 2", "UPDATE profile_costs SET part = 'x'",
        "DELETE FROM contents", "UPDATE profile_waves SET end_cycle = 0",
        "UPDATE profile_waves SET states = x'0A02'",
        "UPDATE profile_waves SET executions = x'00040000'",
        "UPDATE profile_waves SET waits = x'00FEFFFFFF0F'",
        "UPDATE profile_occupancy SET events = x'FFFFFFFFFFFFFFFFFFFFFF'",
        "DROP TABLE profile_costs");
    CAPTURE(damage);
    TempFolder folder;
    const auto database = folder.path() / "p.db";
    Profile profile = profileWithEverything();
    storeProfile(database, profile);
    alterProfiles(database, damage);
    CHECK_THROWS_AS(loadProfile(database, 1), InputError);
    CHECK_THROWS_WITH(loadProfile(database, 1), Catch::Contains("p.db: "));
}

TEST_CASE("any executions survive their blob") {
    CHECK(rc::check([](const std::vector<std::tuple<std::int64_t, std::uint32_t>>& drawn) {
        std::vector<Execution> executions;
        executions.reserve(drawn.size());
        for (const auto& [time, bits] : drawn)
            executions.push_back({time % mostCycles, bits % 9, bits, ~bits});
        RC_ASSERT(std::ranges::equal(
            unpackExecutions(packed(executions), 9), executions, [](const auto& a, const auto& b) {
                return std::tie(a.time, a.instruction, a.stall, a.duration) ==
                       std::tie(b.time, b.instruction, b.stall, b.duration);
            }));
    }));
}

}  // namespace hone::test
