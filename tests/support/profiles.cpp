#include "tests/support/profiles.h"

#include "core/store/recorder.h"
#include "tests/support/results.h"

namespace hone::test {

Profile madeUpThreadTrace() {
    Profile profile{
        .kernel = "k",
        .origin = "/traces/<b>one</b>",
        .findings = {{"memory", "It waits for <loads>.", "800 cycles.", {{"k.hip", 3}}}},
        .sources = {{"k.hip", "void k() {\r\n  load();\r\n  wait();\r\n  add();\r\n}\r\n"}}};
    profile.listing = {
        CostUnit::Cycles,
        {"issue", "memory wait"},
        {"k"},
        {{0, 0x10, "global_load_dword v0, v[2:3], off", {{"k.hip", 2}}, 2, {8, 0}, {2, 8, 0, 0}},
         {0, 0x18, "global_load_dword v1, v[4:5], off", {{"k.hip", 2}}, 2, {8, 0}, {2, 8, 0, 0}},
         {0, 0x20, "s_waitcnt vmcnt(0)", {{"k.hip", 3}}, 2, {0, 800}, {2, 800, 800, 0}},
         {0,
          0x24,
          "v_add_f32 v0, v0, v1",
          {{"k.hip", 4}},
          2,
          {184, 0},
          {2, 184, 0, 0},
          "Unsure."}}};
    for (const int simd : {0, 1}) {
        const std::int64_t begin = 10'000L * simd;
        profile.waves.traced.push_back({.simd = simd,
                                        .begin = begin,
                                        .end = begin + 500,
                                        .states = {{WaveState::Executing, 8},
                                                   {WaveState::Waiting, 400},
                                                   {WaveState::Executing, 92}},
                                        .executions = {{begin, 0, 0, 4},
                                                       {begin + 4, 1, 0, 4},
                                                       {begin + 8, 2, 400, 400},
                                                       {begin + 408, 3, 0, 92}},
                                        .waits = {{2, {0, 1}}}});
        profile.waves.occupancy.push_back({.time = begin, .starts = true});
        profile.waves.occupancy.push_back({.time = begin + 500});
    }
    return profile;
}

Run storeRunWithReadings(const std::filesystem::path& database) {
    Run run = madeUpRun();
    run.device = "cuda:0";
    Recorder recorder(database);
    recorder.begin(run, {}, {});
    Row row = 0;
    for (const double milliseconds : {3, 1, 2}) {
        Record record{madeUpResult(row, milliseconds)};
        record.result.id = 0;
        recorder.put(record);
        const auto start = static_cast<double>(row++);
        recorder.add(Activity{run.device, "check", start, 0.25, record.result.id});
        recorder.add(Activity{run.device, "time", start + 0.25, 0.75, record.result.id});
        for (int tick = 0; tick < 100; ++tick) {
            recorder.add(
                run.device,
                Reading{.seconds = start + 0.005 + tick / 100.0,
                        .watts = 100.0 * row,
                        .clockMhz = 1500,
                        .throttle = static_cast<std::uint8_t>(row == 3 ? throttle::Power : 0)});
        }
    }
    run.state = RunState::Finished;
    recorder.commit(run);
    return run;
}

}  // namespace hone::test
