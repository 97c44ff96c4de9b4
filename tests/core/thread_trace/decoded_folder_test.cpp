#include <fmt/format.h>
#include <rapidcheck.h>

#include <catch2/catch.hpp>

#include "core/base/command.h"
#include "core/base/files.h"
#include "core/profile/breakdown.h"
#include "core/trace/thread/thread_trace.h"
#include "tests/core/thread_trace/small_trace.h"

namespace hone::test {
namespace {

using Catch::Contains;

Profile readFiles(const TraceFiles& files) {
    TempFolder folder;
    return readThreadTrace(writeTrace(folder, files));
}

std::string refusalOf(const std::filesystem::path& path) {
    try {
        readThreadTrace(path);
    } catch (const InputError& error) {
        return error.what();
    }
    return "it was read";
}

std::string refusalOf(const TraceFiles& files) {
    TempFolder folder;
    return refusalOf(writeTrace(folder, files));
}

TraceFiles editedTrace(const std::string& file, std::string_view old, std::string_view with) {
    TraceFiles files = smallTrace();
    replaceIn(files.at(file), old, with);
    return files;
}

}  // namespace

TEST_CASE("a decoded folder keeps AMD's figures, and gets corrected ones") {
    const Profile profile = readFiles(smallTrace());
    const Listing& listing = profile.listing;
    CHECK(profile.kernel == "step(float*)");
    CHECK(profile.deviceName == "gfx9");
    CHECK(listing.unit == CostUnit::Cycles);
    CHECK(rawTotals(listing) == RawCycles{12, 324, 284, 36});
    CHECK(hasNote(profile, "equal AMD's in all 5 rows"));
    CHECK(namedCosts(listing, totalCost(listing).parts) == Counters{{"wave start", 20},
                                                                    {"stall", 12},
                                                                    {"issue", 24},
                                                                    {"memory wait", 200},
                                                                    {"barrier wait", 80},
                                                                    {"idle", 16},
                                                                    {"wave drain", 108}});
    const Instruction& barrier = listing.instructions.at(2);
    CHECK(barrier.raw.hits == 4);
    CHECK(barrier.executions == 2);
    CHECK(barrier.lines.size() == 2);
    CHECK(sourceText(profile.sources, *placeOf(barrier)) == "__syncthreads();");
    CHECK(profile.sources.size() == 1);
    const Finding& limiter = profile.findings.at(0);
    CHECK(limiter.topic == "memory_wait");
    CHECK_THAT(limiter.statement, Contains("43%"));
    CHECK_THAT(limiter.evidence, Contains("waits for global_load_dword at k.hip:1"));
}

TEST_CASE("waves have their waits, one execution for a barrier, and one clock") {
    const Profile profile = readFiles(smallTrace());
    CHECK(profile.metrics.at("clock_mhz") == 2000);
    REQUIRE(profile.waves.traced.size() == 2);
    CHECK(profile.waves.traced[0].begin == 100);
    const Wave& wave = profile.waves.traced[1];
    CHECK(std::vector{wave.engine, wave.computeUnit, wave.simd, wave.slot} ==
          std::vector{1, 1, 2, 3});
    CHECK(wave.begin == 150);
    CHECK(wave.end == 380);
    REQUIRE(wave.executions.size() == 5);
    CHECK(wave.executions[2].time == 270);
    CHECK(wave.executions[2].duration == 40);
    CHECK(wave.states.at(3).state == WaveState::Waiting);
    CHECK(wave.waits.at(0).instruction == 1);
    CHECK(wave.waits.at(0).awaited == std::vector<std::uint32_t>{0});
    std::vector<std::int64_t> signedTimes;
    for (const WaveEvent& event : profile.waves.occupancy)
        signedTimes.push_back(event.starts ? event.time : -event.time);
    CHECK(signedTimes == std::vector<std::int64_t>{100, 150, -330, -380});

    TraceFiles files = smallTrace();
    files.erase("realtime.json");
    CHECK(hasNote(readFiles(files), "out of step"));
}

TEST_CASE("one wave costs the same whichever decoder or generation wrote it") {
    const Listing expected = readFiles(smallTrace()).listing;
    TraceFiles files = smallTrace();
    // gfx9's older decoder, and gfx11, where much of a barrier's wait is not stall.
    const std::string barrier = GENERATE("[220,9,40,40,3]", "[220,11,7,40,3]");
    for (const char* name : {"se0_sm2_sl3_wv0.json", "se1_sm2_sl3_wv0.json"}) {
        replaceIn(files[name], "[220,11,0,4,3], [224,9,36,36,3]", barrier);
        replaceIn(files[name], "[276,11,0,4,5]", "[276,11,0,54,5]");
    }
    replaceIn(files["code.json"], "4, 80, 72", "2, 80, 80");
    const Listing listing = readFiles(files).listing;
    for (std::size_t at = 0; at < expected.instructions.size(); ++at) {
        CHECK(listing.instructions[at].costs == expected.instructions[at].costs);
        CHECK(listing.instructions[at].executions == 2);
    }
    CHECK(listing.instructions[2].caveat.empty() == (barrier == "[220,9,40,40,3]"));
}

TEST_CASE("figures that the waves don't bear out get a note") {
    const Profile altered = readFiles(editedTrace("code.json", "2, 200, 200", "2, 999, 200"));
    CHECK(hasNote(altered, "differ from AMD's in 1 of 5 rows"));
    CHECK(rawTotals(altered.listing).latency == 324);

    const Profile partial =
        readFiles(editedTrace("filenames.json", R"("0": ["se1_sm2_sl3_wv0.json", 100, 330])", ""));
    CHECK(hasNote(partial, "Waves are missing"));
    CHECK(rawTotals(partial.listing).hits == 12);
    CHECK(tracedWaves(partial) == 2);

    CHECK(hasNote(readFiles(editedTrace("se0_sm2_sl3_wv0.json", "[268,", "[260,6,0,4,0], [268,")),
                  "could not match 1 records"));
}

TEST_CASE("the parts of any waves add up to their lives") {
    CHECK(rc::check([] {
        std::vector<std::string> records;
        std::int64_t time = 100;
        for (int left = *rc::gen::inRange(5, 30); left >= 0; --left) {
            const int stall = *rc::gen::inRange(0, 50);
            const int duration = stall + *rc::gen::inRange(0, 9);
            time += *rc::gen::inRange(0, 20);
            records.push_back(fmt::format("[{},6,{},{},{}]", time, stall, duration,
                                          left == 0 ? 5 : *rc::gen::inRange(1, 5)));
            time += duration;
        }
        time += *rc::gen::inRange(0, 100);
        TraceFiles files = smallTrace();
        files["se0_sm2_sl3_wv0.json"] = files["se1_sm2_sl3_wv0.json"] = fmt::format(
            R"({{"wave": {{"cu": 0, "simd": 0, "slot": 0, "begin": 100, "end": {},
               "instructions": [{}], "timeline": null, "waitcnt": null}}}})",
            time, fmt::join(records, ","));
        RC_ASSERT(totalCost(readFiles(files).listing).total == 2.0 * double(time - 100));
    }));
}

TEST_CASE("a capture that met no wave is valid") {
    const Profile profile = readFiles({{"filenames.json", R"({"gfxip":12,"wave_filenames":null})"},
                                       {"code.json", R"({"code": null})"}});
    CHECK(profile.listing.instructions.empty());
    CHECK(hasNote(profile, "No wave ran"));
}

TEST_CASE("a parent folder gives the sum of its dispatches") {
    TempFolder folder;
    const auto first = writeTrace(folder, smallTrace(), "out/host/ui_output_agent_1_dispatch_9");
    folder.write("out/host/1_shader_engine_0_9.att", "raw");
    folder.write("out/host/stats.csv", "CodeObj,Vaddr,Instruction,Hitcount");
    CHECK(rawTotals(readThreadTrace(folder.path()).listing).hits == 12);
    CHECK(rawTotals(readThreadTrace(first / "code.json").listing).hits == 12);

    writeTrace(folder, editedTrace("code.json", "step(float*)", "other()"),
               "out/host/ui_output_agent_1_dispatch_10");
    writeTrace(folder, smallTrace(), "out/host/ui_output_agent_1_dispatch_11");
    const Profile sum = readThreadTrace(folder.path() / "out");
    CHECK(sum.kernel == "step(float*), other()");
    CHECK(hasNote(sum, "3 dispatches"));
    REQUIRE(sum.listing.instructions.size() == 10);
    CHECK(sum.listing.instructions[2].executions == 4);
    CHECK(sum.listing.instructions[7].executions == 2);
    CHECK(totalCost(sum.listing).total == 6 * 230);
    const Wave& other = sum.waves.traced.at(2);
    CHECK(other.begin == 380);
    CHECK(other.executions.at(0).instruction == 5);
    CHECK(other.waits.at(0).awaited.at(0) == 5);
    CHECK(std::ranges::is_sorted(sum.waves.occupancy, {}, &WaveEvent::time));
}

TEST_CASE("a trace reads the same gzipped, with a byte-order mark, or from an odd path") {
    TraceFiles files = smallTrace();
    files["filenames.json"].insert(0, "\xEF\xBB\xBF");
    TempFolder folder;
    const auto trace = writeTrace(folder, files, "été 2");
    const std::string packed = runProgram({{"gzip", "-c", trace / "code.json"}}).out;
    writeFile(trace / "code.json", packed);
    std::filesystem::create_directory_symlink(trace, folder.path() / "link");
    CHECK(rawTotals(readThreadTrace(folder.path() / "link").listing).latency == 324);
    writeFile(trace / "code.json", packed.substr(0, packed.size() - 9));
    CHECK_THAT(refusalOf(trace), Contains("code.json: it is cut off"));
}

TEST_CASE("a cut-off, empty or foreign file in a folder is named, with the cause") {
    const std::string name = GENERATE("filenames.json", "code.json", "se1_sm2_sl3_wv0.json",
                                      "occupancy.json", "realtime.json", "snapshots.json");
    TraceFiles files = smallTrace();
    const std::string whole = files[name];
    for (std::size_t length = 1; length < whole.size(); length += 23) {
        files[name] = whole.substr(0, length);
        CHECK_THAT(refusalOf(files), Contains(name + ": it is cut off"));
    }
    files[name] = "";
    CHECK_THAT(refusalOf(files), Contains(name + ": this file is empty"));
    files[name] = "<html>Not found</html>";
    CHECK_THAT(refusalOf(files), Contains(name + ": it is not JSON"));
    files[name] = "[1, 2]";
    CHECK_THAT(refusalOf(files), Contains(name + ": this is not what rocprofv3 writes"));
}

TEST_CASE("files that are missing or don't fit together are refused") {
    for (const std::string name : {"filenames.json", "code.json", "se0_sm2_sl3_wv0.json"}) {
        TraceFiles files = smallTrace();
        files.erase(name);
        CHECK_THAT(refusalOf(files), Contains(name + ": cannot read it: No such file"));
    }
    const std::string wave = "se0_sm2_sl3_wv0.json";
    CHECK_THAT(refusalOf(editedTrace(wave, "0,8,4]", "0,8,77]")), Contains("line 77"));
    CHECK_THAT(refusalOf(editedTrace(wave, "0,8,4]", "0,-8,4]")), Contains("holds -8"));
    CHECK_THAT(refusalOf(editedTrace(wave, "0,8,4]", "0,8]")), Contains("4 values"));
    CHECK_THAT(refusalOf(editedTrace(wave, "[3,140]", "[5,140]")), Contains("holds 5"));
    CHECK_THAT(refusalOf(editedTrace("filenames.json", "se1_", "se0_")), Contains("twice"));
    CHECK_THAT(refusalOf(TraceFiles{
                   {"filenames.json", R"({"gfxip": 9, "wave_filenames": null})"},
                   {"code.json", R"({"code": [["s_nop 0",0,1,"",1,0,0,0,0,0,5,2,[0,2]]]})"}}),
               Contains("PC samples"));
}

TEST_CASE("what is no decoded trace is told apart, and a raw stream gets advice") {
    TempFolder folder;
    CHECK(!isThreadTrace(folder.path()));
    CHECK(!isThreadTrace(folder.path() / "absent"));
    CHECK_THAT(refusalOf(folder.path()), Contains("holds no thread trace"));
    const auto empty = folder.write("empty.csv", "");
    CHECK(!isThreadTrace(empty));
    CHECK_THAT(refusalOf(empty), Contains("is empty"));
    const auto foreign = folder.write("kernels.csv", "Kind,Kernel_Name\nKERNEL_DISPATCH,k\n");
    CHECK(!isThreadTrace(foreign));
    CHECK_THAT(refusalOf(foreign), Contains("no column 'CodeObj'"));
    for (const auto& raw : {folder.write("1_shader_engine_0_1.att", "\x11"), folder.path()}) {
        CHECK(isThreadTrace(raw));
        CHECK_THAT(refusalOf(raw), Contains("rocprof-trace-decoder"));
    }
}

TEST_CASE("names in a trace never lead outside its folder") {
    // Each file outside is valid, so only the guard can refuse it.
    TempFolder folder;
    const auto outside = writeTrace(folder, smallTrace(), "outside");
    const auto refuses = Contains("leads outside the trace's folder");

    SECTION("by a path") {
        const auto [file, name] = GENERATE(table<std::string, std::string>(
            {{"filenames.json", "se0_sm2_sl3_wv0.json"}, {"snapshots.json", "source_0_k.hip"}}));
        std::filesystem::create_directory(folder.path() / "trace");
        std::filesystem::create_directory_symlink(outside, folder.path() / "trace/sub");
        for (const std::string& to :
             {"../outside/" + name, (outside / name).string(), "sub/" + name})
            CHECK_THAT(refusalOf(writeTrace(folder, editedTrace(file, name, to))), refuses);
    }
    SECTION("by a symbolic link, though one that stays inside is followed") {
        const auto trace = writeTrace(folder, smallTrace());
        for (const auto& [name, content] : smallTrace()) {
            std::filesystem::remove(trace / name);
            std::filesystem::create_symlink("moved-" + name, trace / name);
            std::filesystem::create_symlink(outside / name, trace / ("moved-" + name));
            CHECK_THAT(refusalOf(trace), refuses);
            std::filesystem::remove(trace / ("moved-" + name));
            folder.write("trace/moved-" + name, content);
        }
        CHECK(readThreadTrace(trace).sources.size() == 1);
    }
    SECTION("by a link in a parent folder") {
        std::filesystem::create_directory(folder.path() / "parent");
        std::filesystem::create_directory_symlink(outside, folder.path() / "parent/link");
        CHECK(!isThreadTrace(folder.path() / "parent"));
    }
    SECTION("by the source that an instruction names") {
        TraceFiles files =
            editedTrace("code.json", "/w/k.hip", (outside / "source_0_k.hip").string());
        files.erase("snapshots.json");
        CHECK(readThreadTrace(writeTrace(folder, files)).sources.empty());
    }
}

}  // namespace hone::test
