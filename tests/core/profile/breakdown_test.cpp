#include "core/profile/breakdown.h"

#include <rapidcheck.h>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/profile/profile_export.h"

namespace hone::test {
namespace {

/// A load, a product inlined from a toolkit's header, and an exit without a line.
Profile threeInstructions(double load, double product, CostUnit unit = CostUnit::Samples) {
    Profile profile;
    profile.listing = {unit,
                       {"busy", "waiting"},
                       {"k"},
                       {{0, 0, "@!P0 LDG.E R0, [R2]", {{"a/k.cu", 1}}, 4, {0, load}},
                        {0,
                         16,
                         "HMMA.16816.F32 R4, R0, R0, R4",
                         {{"/usr/local/cuda/include/crt/mma.hpp", 70}, {"a/k.cu", 2}},
                         4,
                         {product, 0}},
                        {0, 32, "EXIT", {}, 4, {10, 0}, {4, 30, 20, 1}}}};
    profile.sources = {{"a/k.cu", "x = *in;\n  y = x * x;\n"}};
    return profile;
}

CostChange changeNamed(std::span<const CostChange> changes, const std::string& name) {
    const auto found = std::ranges::find(changes, name, &CostChange::name);
    REQUIRE(found != changes.end());
    return *found;
}

}  // namespace

TEST_CASE("code from the headers of NVIDIA's pip packages counts for its caller") {
    const std::string header = GENERATE("/opt/x/nvidia/cu13/include/cuda_fp16.hpp",
                                        "/opt/x/nvidia/cuda_runtime/include/cuda_fp16.hpp");
    const Instruction instruction{.lines = {{header, 70}, {"nvidia/k.cu", 2}}};
    CHECK(placeOf(instruction)->line == 2);
}

TEST_CASE("mnemonics of both vendors fall into the same classes") {
    const std::map<std::string, std::string> examples{
        {"vector", "FFMA R0, R1|@P0 IMAD.WIDE R2|REDUX UR4|LEA R0|v_fma_f32 v0|v_dual_mov_b32 v0"},
        {"matrix", "HMMA.16816|HGMMA.64x8x16|DMMA|v_mfma_f32_4x4x1f32|v_wmma_f32|v_smfmac_f32"},
        {"special function", "MUFU.RSQ R0|v_rcp_f32_e32 v0|v_exp_f32"},
        {"scalar", "UIADD3 UR4|S2UR UR4|s_add_i32 s0|s_setreg_b32"},
        {"global memory", "LDG.E|STG.E|LD.E|RED.E.ADD|ATOMG|LDGSTS|global_load_b32|flat_store_b8"},
        {"shared memory", "LDS.128|LDSM|STS|ATOMS|ds_read_b32|ds_store_b64"},
        {"local memory", "LDL R0|STL.64|scratch_load_dword"},
        {"constant memory", "LDC R1|ULDC.64|s_load_dwordx4"},
        {"texture", "TEX.LL|SULD|image_sample"},
        {"branch", "@!UP0 BRA 0x40|BSYNC B0|s_cbranch_execz 5|s_setpc_b64"},
        {"wait", "DEPBAR.LE|LDGDEPBAR|s_waitcnt vmcnt(0)|s_wait_loadcnt 0x0"},
        {"barrier", "BAR.SYNC 0x0|s_barrier|s_barrier_wait 0xffff"},
        {"nop and sleep", "NOP;|s_nop 0|s_sleep 2"},
        {"message", "s_sendmsg 1"},
        {"exit", "  EXIT ;|s_endpgm"},
        {"other", "|@P0|s_waitcnt_depctr 0xfff|s_delay_alu"}};
    for (const auto& [name, lines] : examples) {
        for (const std::string_view line : split(lines, '|')) {
            CAPTURE(line);
            CHECK(nameOf(classOf(line)) == name);
        }
    }
}

TEST_CASE("costs go to the user's lines, and hot ones come first") {
    const Profile profile = threeInstructions(60, 30);
    const std::vector<LineCost> lines = costByLine(profile.listing);
    REQUIRE(lines.size() == 3);
    CHECK(shortName(lines[0].place) == "no line");
    CHECK(lines[2].place == SourcePlace{"a/k.cu", 2});
    CHECK(lines[2].parts == std::vector<double>{30, 0});
    CHECK(sourceText(profile.sources, lines[2].place) == "y = x * x;");
    CHECK(sourceText(profile.sources, {"a/k.cu", 9}).empty());
    CHECK(hotLines(profile.listing, 1).at(0).place.line == 1);
    CHECK(hotLines(profile.listing, 1, 0).at(0).place.line == 2);
    CHECK(hotInstructions(profile.listing, 9, 0) == std::vector<std::uint32_t>{1, 2});
    CHECK(costByClass(profile.listing).at(1).kind == InstructionClass::Matrix);
}

TEST_CASE("lines, classes and parts each add up to the whole, in a diff too") {
    CHECK(rc::check([] {
        const auto draw = [] {
            Profile profile = threeInstructions(1, 1);
            profile.metrics["time_ms"] = *rc::gen::inRange(1, 99);
            for (int left = *rc::gen::inRange(0, 20); left > 0; --left) {
                Instruction more = profile.listing.instructions[*rc::gen::inRange(0, 3)];
                more.lines = {
                    {*rc::gen::element("a/k.cu", "b/k.cu", "h.h"), *rc::gen::inRange(1, 5)}};
                more.costs = {1.0 * *rc::gen::inRange(0, 99), 1.0 * *rc::gen::inRange(0, 99)};
                profile.listing.instructions.push_back(more);
            }
            return profile;
        };
        Profile before = draw();
        Profile after = draw();
        const ProfileDiff diff = diffProfiles(before, after);
        for (const auto& changes : {diff.lines, diff.classes, diff.parts}) {
            double sum = 0;
            for (const CostChange& change : changes) sum += change.change();
            RC_ASSERT(std::abs(before.metrics["time_ms"] + sum - after.metrics["time_ms"]) < 1e-9);
        }
    }));
}

TEST_CASE("a diff depends on times and shares, not on how long was measured") {
    Profile before = threeInstructions(60, 30);
    Profile after = threeInstructions(300, 690);

    SECTION("samples without times are shares") {
        const ProfileDiff diff = diffProfiles(before, after);
        CHECK(diff.scale == DiffScale::Percent);
        CHECK(changeNamed(diff.lines, "k.cu:1").change() == Approx(-30));
    }
    SECTION("with times they are milliseconds, unless the other side has cycles") {
        before.metrics["time_ms"] = 2;
        after.metrics["time_ms"] = 1;
        const ProfileDiff diff = diffProfiles(before, after);
        CHECK(diff.scale == DiffScale::Milliseconds);
        CHECK(diff.lines.at(0).name == "k.cu:1");
        CHECK(diff.lines.at(0).change() == Approx(-0.9));
        CHECK(changeNamed(diff.classes, "matrix").change() == Approx(0.09));
        CHECK(changeNamed(diff.parts, "waiting").before == Approx(1.2));
        after.listing.unit = CostUnit::Cycles;
        CHECK(diffProfiles(before, after).scale == DiffScale::Percent);
    }
    SECTION("cycles are by the wave") {
        before.listing.unit = after.listing.unit = CostUnit::Cycles;
        after.listing.instructions[2].executions = 20;
        const ProfileDiff diff = diffProfiles(before, after);
        CHECK(diff.scale == DiffScale::CyclesPerWave);
        CHECK(diff.total.change() == Approx(25));
        CHECK(changeNamed(diff.lines, "k.cu:1").change() == Approx(0).margin(1e-9));
    }
    SECTION("a side without costs gives no lists") {
        CHECK(diffProfiles(before, {}).lines.empty());
    }
}

TEST_CASE("a diff follows a line that moved, in a file that moved") {
    Profile after = threeInstructions(60, 30);
    after.sources = {{"b/k.cu", "// new\nx = *in;\n\ty = x * x;\n"}};
    after.listing.instructions[0].lines = {{"b/k.cu", 2}};
    after.listing.instructions[1].lines = {{"b/k.cu", 3}};
    const ProfileDiff diff = diffProfiles(threeInstructions(60, 30), after);
    CHECK(diff.lines.size() == 3);
    const CostChange load = changeNamed(diff.lines, "k.cu:2");
    CHECK(load.placeBefore == SourcePlace{"a/k.cu", 1});
    CHECK(load.change() == 0);
}

TEST_CASE("a profile exports as JSON, with uncorrected totals only for cycles") {
    const Profile trace = threeInstructions(60, 30, CostUnit::Cycles);
    const Json json = toJson(trace);
    CHECK(json["totals"].dump() == R"({"hits":4,"latency":30,"stall":20,"idle":1})");
    CHECK(json["parts"].dump() == R"({"busy":40.0,"waiting":60.0})");
    CHECK(json["lines"][0]["text"] == "x = *in;");
    const Json both = comparisonJson(trace, threeInstructions(0, 90));
    CHECK(!both["after"].contains("totals"));
    CHECK(both["diff"]["unit"] == "%");
    CHECK(both["diff"]["parts"][0]["change"] == 60.0);
}

TEST_CASE("instructions export as CSV that a spreadsheet won't run") {
    CHECK(instructionCsv(threeInstructions(60, 30).listing) ==
          "function,address,instruction,class,file,line,executions,samples,busy,waiting,caveat\n"
          "k,0,\"'@!P0 LDG.E R0, [R2]\",global memory,a/k.cu,1,4,60,0,60,\n"
          "k,16,\"HMMA.16816.F32 R4, R0, R0, R4\",matrix,a/k.cu,2,4,30,30,0,\n"
          "k,32,EXIT,exit,,,4,10,10,0,\n");
    CHECK(instructionCsv(threeInstructions(1, 1, CostUnit::Cycles).listing)
              .ends_with("k,32,EXIT,exit,,,4,10,10,0,4,30,20,1,\n"));
}

}  // namespace hone::test
