#include "tests/benchmarks/every_feature/inputs.h"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "core/base/command.h"
#include "core/base/files.h"
#include "core/project/load.h"
#include "core/share/attachments.h"
#include "core/store/recorder.h"
#include "core/suite/suite_store.h"
#include "tests/benchmarks/support/made_up_results.h"
#include "tests/benchmarks/support/made_up_traces.h"

namespace hone::benchmark {
namespace {

constexpr const char* projectFile = "k.hone.toml";
constexpr const char* databaseFile = "k.hone.db";
constexpr const char* cardName = "Made-up card";

struct Shape {
    int lines = 50;
    int kernels = 1;
    int parameters = 10;
    /// Of the first parameter. The others have 6.
    int values = 6;
    bool changesProblem = false;
    int tries = 100;
    /// They come in pairs that have the same kernel, device, size and configurations.
    int runs = 2;
    int results = 10'000;
    /// Of failures.
    int causes = 5;
};

void runHone(std::vector<std::string> words) {
    words.insert(words.begin(), programFolder() / "hone");
    const CommandOutput output = runProgram({words});
    if (!output.failure.empty()) throw Error(output.err);
}

/// Each edition differs from the others in one line of fifty.
std::string kernelText(int lines, int edition) {
    std::string functions;
    std::string calls;
    for (int at = 0; at < lines / 5; ++at) {
        functions += fmt::format(
            "HONE_FUNCTION float step{}(float v) {{\n    return 0.5f * v + {}.0f;\n}}\n\n", at,
            at % 10 == 0 ? edition : at % 7);
        calls += fmt::format("    v = step{}(v);\n", at);
    }
    return fmt::format(R"(#include <hone/portable.h>
{}HONE_KERNEL void k(HONE_GLOBAL float* y, HONE_GLOBAL const float* x, int n) {{
    const int i = HONE_INDEX_X;
    if (i >= n) return;
    float v = x[i];
{}    y[i] = v > 1e9f ? v : 2 * x[i];
}}
)",
                       functions, calls);
}

void writeProject(const Shape& shape) {
    std::ofstream("k.kernel") << kernelText(shape.lines, 0);
    std::ofstream project(projectFile);
    project << "format = 1\nconstants = { size = 4096 }\n";
    for (int kernel = 0; kernel < shape.kernels; ++kernel) {
        project << fmt::format(R"toml([kernel.k{}]
source = "k.kernel"
entry = "k"
problem_size = ["size"]
block = [64]
cache = "warm"
bytes = "8 * size"
flops = "size"
search = {{ budget = {} }}
arguments = [
  {{ name = "y", type = "float32", size = "size", access = "write", expect = "2 * x[i]" }},
  {{ name = "x", type = "float32", size = "size", fill = "random" }},
  {{ name = "n", type = "int32", value = "size" }},
]
constraints = ["p1 * p2 <= 1024"]
parameters.p0 = {{ values = "range({})", changes_problem = {} }}
)toml",
                               kernel, shape.tries, shape.values, shape.changesProblem);
        for (int parameter = 1; parameter < shape.parameters; ++parameter)
            project << fmt::format("parameters.p{} = [1, 2, 4, 8, 16, 32]\n", parameter);
    }
}

/// A tenth fail, and each has what a CUDA device records beside it.
void recordResults(Recorder& recorder, const Run& run, const Shape& shape) {
    std::mt19937 search((run.id - 1) / 2);
    std::mt19937 noise(run.id);
    std::set<Configuration> tried;
    std::map<std::uint32_t, Result> winners;
    while (std::ssize(tried) < shape.results) {
        const auto [configuration, isNew] = tried.insert(randomConfiguration(run, search));
        if (!isNew) continue;
        const double at = 0.01 * static_cast<double>(tried.size());
        Record record{madeUpResult(*configuration, at, noise)};
        Result& result = record.result;
        const double time = result.metrics[metric::Time];
        record.key = fmt::format("{:08x}{:08x}{:016x}", noise(), noise(), tried.size());
        if (search() % 10 == 0) {
            result.status = Status::Wrong;
            result.metrics.assign(result.metrics.size(), NAN);
            record.detail.message =
                fmt::format("{}[{}] is 0, and should be 1",
                            std::string(1 + search() % shape.causes, 'y'), search() % 4096);
        } else {
            record.detail.samples.assign(7, static_cast<float>(time));
        }
        recorder.put(record);
        recorder.add(Activity{fmt::format("compile {}", noise() % 16), "compile", at, 0.009});
        recorder.add(Activity{run.device, "check", at, 0.002, result.id});
        recorder.add(Activity{run.device, "time", at + 0.002, 0.007, result.id});
        recorder.add(run.device, Reading{at, 300 + 10 * time, 1980, 2600, 60});
        recorder.add(run.device, Operation{false, run.kernel, at + 0.002, 0.007, 7, 0.005});
        if (result.status != Status::Ok) continue;
        const std::uint32_t problem = run.parameters[0].changesProblem ? configuration->front() : 0;
        Result& winner = winners.try_emplace(problem, result).first->second;
        if (time < winner.metrics[metric::Time]) winner = result;
    }
    std::vector<Finalist> finalists;
    for (const auto& [problem, winner] : winners) {
        const Estimate time{winner.metrics[metric::Time], winner.metrics[metric::TimeError]};
        finalists.push_back({winner, time, time, true});
    }
    recorder.add(finalists);
}

void writeSuiteRuns(int runs, int kernels) {
    std::mt19937 random;
    for (int number = 0; number < runs; ++number) {
        SuiteRun run;
        SuiteRecorder recorder(databaseFile, run);
        recorder.add(SuiteDevice{.id = "opencl:0",
                                 .name = cardName,
                                 .ceilings = {3e12, 1e13, 5e7, 3e13, 6e13, 6e14, 1e-6}});
        for (int kernel = 0; kernel < kernels; ++kernel) {
            for (const char* variant : {"base", "lambda", "tuned"}) {
                for (const double size : {1e5, 1e6, 1e7}) {
                    const auto time = static_cast<float>(size * (1 + random() % 9) / 1e8);
                    recorder.add(SuiteResult{
                        .kernel = fmt::format("Group{}_KERNEL{}", kernel % 6, kernel),
                        .variant = variant,
                        .device = "opencl:0",
                        .workload = {size, size, 100, size, 1, 16 * size, (1 + kernel % 9) * size},
                        .checked = true,
                        .samples = std::vector(5, time)});
                }
            }
        }
    }
}

void writeRuns(const Shape& shape) {
    writeProject(shape);
    for (int number = 0; number < shape.runs; ++number) {
        const int pair = number / 2;
        std::ofstream("k.kernel") << kernelText(shape.lines, number % 2);
        const Kernel kernel =
            loadKernel(projectFile, {.kernel = fmt::format("k{}", pair % shape.kernels)});
        Run run{.state = RunState::Finished,
                .kernel = kernel.name,
                .device = "opencl:0",
                .deviceName = cardName,
                .strategy = "random",
                .checking = Checking::Reference,
                .parameters = kernel.parameters,
                .metrics = builtinMetrics(),
                .problemSize = {4096L * (1 + pair)}};
        Recorder recorder(databaseFile);
        recorder.begin(run, sourcesOf(kernel), {});
        recordResults(recorder, run, shape);
        recorder.commit(run);
        attachToRun(databaseFile, run.id, kernel);
    }
    // For the roofline.
    writeSuiteRuns(1, 1);
}

void writeRunsAndExports(const Shape& shape) {
    writeRuns(shape);
    for (const std::string format : {"cache", "t4"})
        runHone({"export", databaseFile, "--run", "2", "--format", format, "-o", format + ".json"});
}

void writeProfiles(int instructions) {
    for (const unsigned seed : {1, 2}) {
        writeThreadTrace("waves", instructions, seed);
        runHone({"trace", "waves", "--db", databaseFile});
    }
    writeProject({});
}

void writeTimelines(int events) {
    writeKineto("kineto.json", events, false);
    writeRocprof("rocprof.csv", events);
    writeNsight("nsight.sqlite", events);
    runHone({"trace", "kineto.json", "--db", databaseFile});
}

}  // namespace

const std::vector<Input>& inputs() {
    static const std::vector<Input> all{
        {"nothing", 0, [](int) {}},
        {"lines", 500, [](int size) { writeRuns({.lines = size, .results = 100}); }},
        {"elements", 1'000'000, [](int) { writeProject({}); }},
        {"configurations", 10'800,
         [](int size) { writeProject({.parameters = 4, .values = size / 216}); }},
        {"tries", 100, [](int size) { writeProject({.tries = size}); }},
        {"results", 10'000, [](int size) { writeRunsAndExports({.results = size}); }},
        {"runs", 20, [](int size) { writeRuns({.runs = size, .results = 500}); }},
        {"kernels", 20,
         [](int size) { writeRuns({.kernels = size, .runs = 2 * size, .results = 100}); }},
        {"parameters", 10, [](int size) { writeRunsAndExports({.parameters = size}); }},
        {"values", 1000, [](int size) { writeRunsAndExports({.values = size}); }},
        {"problems", 100, [](int size) { writeRuns({.values = size, .changesProblem = true}); }},
        {"causes", 20, [](int size) { writeRuns({.causes = size}); }},
        {"suite-kernels", 53, [](int size) { writeSuiteRuns(4, size); }},
        {"suite-runs", 5, [](int size) { writeSuiteRuns(size, 53); }},
        {"instructions", 2000, writeProfiles},
        {"events", 100'000, writeTimelines},
    };
    return all;
}

}  // namespace hone::benchmark
