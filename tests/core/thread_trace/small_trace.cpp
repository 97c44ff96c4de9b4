#include "tests/core/thread_trace/small_trace.h"

#include <algorithm>

#include "core/base/files.h"

namespace hone::test {

TraceFiles smallTrace() {
    const std::string wave = R"({"wave": {"cu": 1, "simd": 2, "slot": 3, "begin": 100, "end": 330,
        "instructions": [[110,3,6,10,1], [120,9,100,100,2], [220,11,0,4,3], [224,9,36,36,3],
                         [268,6,0,8,4], [276,11,0,4,5]],
        "timeline": [[1,10], [4,6], [2,4], [3,140], [2,70]], "waitcnt": [[2, [[1,0]]]]}})";
    return {
        {"filenames.json", R"({"gfxip": 9, "wave_filenames": {
                "0": {"2": {"3": {"0": ["se0_sm2_sl3_wv0.json", 100, 330]}}},
                "1": {"2": {"3": {"0": ["se1_sm2_sl3_wv0.json", 100, 330]}}}}})"},
        {"code.json", R"json({"code": [
                ["; _Z4stepPf", 0, 0, "step(float*)", 1, 256, 0, 0, 0, 0],
                ["global_load_dword v1, v[0:1], off", 0, 1, "/w/k.hip:1", 1, 256, 2, 20, 12, 20],
                ["s_waitcnt vmcnt(0)", 0, 2, "/w/k.hip:1", 1, 264, 2, 200, 200, 0],
                ["s_barrier", 0, 3, "/opt/rocm/include/hip/f.h:9 -> /w/k.hip:2", 1, 268, 4, 80, 72, 0],
                ["v_mfma_f32_4x4x1f32 a[0:3], v1, v1, 0", 0, 4, "/w/k.hip:3", 1, 272, 2, 16, 0, 16],
                ["s_endpgm", 0, 5, null, 1, 280, 2, 8, 0, 0]]})json"},
        {"se0_sm2_sl3_wv0.json", wave},
        {"se1_sm2_sl3_wv0.json", wave},
        {"occupancy.json", R"({"0": [[100,1,2,3,1,1], [330,1,2,3,0,1]],
                "1": [[100,1,2,3,1,1], [330,1,2,3,0,1]], "dispatches": {"1": "step"}})"},
        {"realtime.json", R"({"SE0": [[60,1000], [2060,1100]], "SE1": [[30,1001], [2030,1101]],
                "metadata": {"frequency": 100000000}})"},
        {"snapshots.json", R"({"/": {"w": {"k.hip": "source_0_k.hip", "b.h": "source_1_b.h"}}})"},
        {"source_0_k.hip", "  x = *in;\n  __syncthreads();\n  y = mfma(x);\n"}};
}

std::filesystem::path writeTrace(TempFolder& parent, const TraceFiles& files,
                                 const std::string& name) {
    std::filesystem::path folder = parent.path() / name;
    create_directories(folder);
    // Tests write thousands of these files, and TempFolder::write() waits for the disk.
    for (const auto& [file, content] : files)
        writeFile(folder / file, content, Durability::Unsynced);
    return folder;
}

void replaceIn(std::string& text, std::string_view old, std::string_view with) {
    text.replace(text.find(old), old.size(), with);
}

std::map<std::string, double> namedCosts(const Listing& listing, std::span<const double> costs) {
    std::map<std::string, double> named;
    for (std::size_t at = 0; at < costs.size(); ++at) {
        if (costs[at] != 0) named[listing.parts.at(at)] = costs[at];
    }
    return named;
}

bool hasNote(const Profile& profile, std::string_view text) {
    return std::ranges::any_of(profile.notes, [&](const std::string& note) {
        return note.find(text) != std::string::npos;
    });
}

}  // namespace hone::test
