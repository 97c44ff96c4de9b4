#include "tests/core/report/showcase.h"

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/profile/profile_store.h"
#include "core/store/recorder.h"
#include "core/suite/suite_store.h"
#include "core/trace/timeline/timeline_store.h"
#include "tests/support/profiles.h"
#include "tests/support/results.h"

namespace hone::test {
namespace {

Run awkwardRun() {
    Run run = madeUpRun();
    run.device = "cuda:0";
    run.checking = Checking::Reference;
    for (const auto& [field, name] : {std::pair(&Run::kernel, "kernel"),
                                      {&Run::deviceName, "card"},
                                      {&Run::driver, "driver"},
                                      {&Run::compiler, "compiler"},
                                      {&Run::label, "label"},
                                      {&Run::notes, "notes"},
                                      {&Run::gitCommit, "commit"}})
        run.*field = name + awkward;
    run.parameters[1].values[1] = {"value" + awkward};
    run.parameters.push_back({"scale", {{0.5}, {1.5}, {2.5}}});
    return run;
}

/// Returns the winner's id.
std::int64_t storeAwkwardRun(const std::filesystem::path& database, float slowdown) {
    Run run = awkwardRun();
    Recorder recorder(database);
    const std::array files{
        SourceFile{"path" + awkward, "source" + awkward + "\n" + std::to_string(slowdown) + "\n"}};
    recorder.begin(run, files, {});
    std::vector<Finalist> finalists;
    for (Row row = 0; row < 13; ++row) {
        const float time = row == 12 ? NAN : slowdown * static_cast<float>(1 + row);
        Record record{madeUpResult(row, time), {.samples = {time, time}}};
        record.result.id = 0;
        record.result.configuration.push_back(row / 6);
        record.result.metrics[metric::Throughput] = 50 / time;
        record.result.metrics[metric::NormalisedError] = 1e-3 / time;
        record.result.metrics[metric::TimeError] = time / 1000;
        if (row == 12) record.detail = {"message" + awkward, "log" + awkward + "\xff"};
        recorder.put(record);
        const auto start = static_cast<double>(row);
        recorder.add(Activity{run.device, "time", start, 0.75, record.result.id});
        recorder.add(run.device, Reading{.seconds = start, .watts = 100 + start, .clockMhz = 1500});
        recorder.add(run.device, Operation{false, run.kernel, start, 0.5, 2, 0.4});
        const Estimate again{time, time / 1000};
        if (row < 3 && row != 1)
            finalists.push_back({record.result, again, again, row == 0, false, row == 2});
    }
    recorder.add(finalists);
    run.state = RunState::Finished;
    recorder.commit(run);
    return finalists.front().result.id;
}

void storeAwkwardSuite(const std::filesystem::path& database) {
    SuiteRun run{.label = "suite" + awkward};
    SuiteRecorder recorder(database, run);
    recorder.add(SuiteDevice{.id = "cuda:0", .name = "card" + awkward});
    for (const float size : {1e3F, 1e4F}) {
        for (const bool isBase : {true, false}) {
            recorder.add(SuiteResult{.kernel = "kernel" + awkward,
                                     .variant = isBase ? "base" : "variant" + awkward,
                                     .device = "cuda:0",
                                     .workload = {size, size, 1, size, 1, 8 * size, size},
                                     .parameters = "parameters" + awkward,
                                     .checked = true,
                                     .samples = {size / (isBase ? 1e3F : 4e3F)}});
        }
    }
}

}  // namespace

Showcase::Showcase() {
    storeAwkwardRun(database, 1);
    Profile profile = madeUpThreadTrace();
    profile.result = storeAwkwardRun(database, 2);
    profile.findings.front().statement = "finding" + awkward;
    profile.sources.front().content = "\n\nhot" + awkward + "\n\n";
    storeProfile(database, profile);
    storeAwkwardSuite(database);
    importTimeline(write("trace.json", R"([{"ph": "X", "cat": "kernel", "name": "<script>",
                                            "pid": 0, "tid": 7, "ts": 0, "dur": 5}])"),
                   database);
    write("hone/ceilings/" + hashBytes("cuda card" + awkward).hex() + ".json",
          R"({"memory_bytes_per_s": 2e11, "float32_per_s": 1e12})");
}

CommandOutput Showcase::hone(const std::vector<std::string>& words,
                             const std::vector<std::string>& environment) const {
    Command command{
        {"env", "-u", "DISPLAY", "-u", "QT_QPA_PLATFORM", "XDG_CACHE_HOME=" + path().string()},
        path()};
    command.words.insert(command.words.end(), environment.begin(), environment.end());
    command.words.push_back(program);
    command.words.insert(command.words.end(), words.begin(), words.end());
    return runProgram(command);
}

std::string Showcase::read(const std::filesystem::path& name) const {
    return readFile(path() / name);
}

bool canDraw() {
    const bool built = exists(binaryFolder() / "hone-gui");
    if (!built) reportSkip("the tests that draw, since hone-gui is not built");
    return built;
}

}  // namespace hone::test
