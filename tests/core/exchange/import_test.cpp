#include "core/import/import_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "core/base/files.h"
#include "core/schedule/priors.h"
#include "core/store/store.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

using Rows = std::vector<std::string>;

std::string cacheWith(const std::string& rows, const std::string& header = "") {
    return "{" + header + R"("device_name": "",
"tune_params_keys": ["x", "kind"], "tune_params": {"kind": ["NaN", "b"], "x": [1, 2.5, true]},
"cache": {)" +
           rows;
}

ResultFile readText(const std::string& text, const ImportOptions& options = {}) {
    test::TempFolder folder;
    return readResultFile(folder.write("c.json", text), options);
}

ImportedRun readCacheRows(const std::string& rows) {
    return readText(cacheWith(rows)).runs.at(0);
}

Rows rowsOf(const ImportedRun& imported) {
    Rows rows;
    for (const Record& record : imported.records) {
        const Result& result = record.result;
        rows.push_back(describe(imported.run.parameters, result.configuration) + ": " +
                       (result.status == Status::Ok ? Value{result.metrics[metric::Time]}.text()
                                                    : std::string(nameOf(result.status))));
    }
    return rows;
}

}  // namespace

TEST_CASE("a cache is read whether or not it was closed") {
    const std::string ending = GENERATE("}}", "}\r\n}\r\n", ",", ",\n");
    const std::string rows = R"(
"2.5,b": {"kind": "b", "x": 2.5, "time": 3, "power": NaN, "gain": -Infinity},
"8,NaN": {"kind": "NaN", "x": 8, "time": 0.5},
"True,b": {"time": 1e-3})";
    const ImportedRun imported = readCacheRows(rows + ending);
    CHECK(rowsOf(imported) ==
          Rows{"x=2.5, kind=b: 3.0", "x=8, kind=NaN: 0.5", "x=True, kind=b: 0.001"});
    CHECK(std::isnan(imported.records[0].result.metrics[metric::Power]));
    CHECK(imported.run.uuid == readText("\xEF\xBB\xBF" + cacheWith(rows + ",")).runs[0].run.uuid);
}

TEST_CASE("a time in quotes is read as the number, or refused") {
    // In each format, @ stands for the time.
    const std::string format = GENERATE(
        cacheWith(R"("1,b": {"time": @, "times": [@]},)"),
        R"({"results": [{"configuration": {"x": 1}, "invalidity": "correct", "times": {"runtimes": [@]},
            "measurements": [{"name": "time", "value": @}]}]})",
        R"({"Metadata": {}, "Results": [{"Configuration": [{"Name": "x", "Value": 1}],
            "Status": "Ok", "TotalDuration": @}]})",
        R"({"tunable_parameters": ["x"]})"
        "\n"
        R"({"config": [1], "time": @})");
    const auto read = [&](const std::string& time) {
        return readText(fmt::to_string(fmt::join(split(format, '@'), time))).runs.at(0);
    };
    INFO(format);
    const ImportedRun quoted = read(R"("1.25")");
    CHECK(quoted.records.at(0).result.metrics[metric::Time] == 1.25);
    CHECK(quoted.records.at(0).detail.samples == read("1.25").records.at(0).detail.samples);
    CHECK_THROWS_WITH(read(R"("1,25")"), Contains("its time, '1,25', is not"));
}

TEST_CASE("every way that Kernel Tuner has written a failure is one") {
    const auto [fields, status] = GENERATE(table<std::string, Status>({
        {R"("time": "InvalidConfig")", Status::LaunchError},
        {R"("time": "CompilationFailedConfig", "GB/s": 5)", Status::CompileError},
        {R"("energy": "CompilationFailedConfig")", Status::CompileError},
        {R"("time": 1e20, "GB/s": 1e-9)", Status::LaunchError},
        {R"("time": NaN)", Status::LaunchError},
        {R"("time": null)", Status::LaunchError},
        {R"("__error__": "RuntimeFailedConfig")", Status::LaunchError},
        {R"("__error__": "CompilationFailedConfig")", Status::CompileError},
        {"", Status::LaunchError},
    }));
    const Record record = readCacheRows(R"("1,b": {)" + fields + "},").records.at(0);
    CHECK(record.result.status == status);
    CHECK(!record.detail.message.empty());
    CHECK(
        std::ranges::all_of(record.result.metrics, [](double value) { return std::isnan(value); }));
}

TEST_CASE("measurements become metrics, in Hone's units") {
    const std::string cache = cacheWith(R"("1,b": {"time": 2, "times": [1, 3], "nvml_energy": 0.5,
        "nvml_power": 250, "ps_energy": 0.6, "TFLOP/s": 1.5, "GFLOPS/W": 6, "score": 7,
        "compile_time": 500, "benchmark_time": 500},)",
                                        R"("objective": ["score", "nvml_energy"],)");
    const ResultFile file = readText(cache);
    const auto& [run, records] = file.runs.at(0);
    const std::vector<double>& values = records.at(0).result.metrics;
    CHECK(values[metric::Energy] == 500);
    CHECK(values[metric::Power] == 250);
    CHECK(values[metric::Throughput] == 1500);
    CHECK(records[0].detail.samples == std::vector<float>{1, 3});
    CHECK(run.seconds == 1);
    Rows own;
    for (const Metric& metric : std::span(run.metrics).subspan(metric::BuiltinCount))
        own.push_back(metric.name + "/" + metric.unit +
                      (metric.better == Better::Higher ? "+" : "-"));
    CHECK(own == Rows{"ps_energy/J-", "GFLOPS_per_W/+", "score/-"});
    CHECK(run.metrics[run.objective].name == "score");
    CHECK(run.otherObjectives == std::vector<std::size_t>{metric::Energy});
    CHECK_THAT(file.notes.at(0), Contains("'score' is taken to be better lower"));
    CHECK(readText(cache, {.higherIsBetter = {"score"}}).runs[0].run.metrics.back().better ==
          Better::Higher);
    CHECK_THROWS_WITH(readText(cache, {.higherIsBetter = {"scor"}}), Contains("mean 'score'"));
}

TEST_CASE("T4 results are read in their own unit of time") {
    const ResultFile file = readText(R"({"results": [
{"configuration": {"n": 8}, "invalidity": "correct", "times": {"compilation_time": 7000},
 "measurements": [{"name": "TotalDuration", "value": 3000, "unit": ""}],
 "objectives": ["TotalDuration"]},
{"configuration": {"n": 2}, "invalidity": "correct", "times": {"runtimes": [1000, 3000]}},
{"configuration": {"n": 8}, "invalidity": "correct", "times": {"runtimes": [9000]}},
{"configuration": {"n": 4}, "invalidity": "timeout", "times": {}},
{"configuration": {"n": 1}, "invalidity": "correctness", "times": {"runtimes": [1]}}],
"metadata": {"timeunit": "Microseconds"}})");
    const ImportedRun& imported = file.runs.at(0);
    CHECK(rowsOf(imported) == Rows{"n=8: 3.0", "n=2: 2.0", "n=4: timeout", "n=1: wrong"});
    CHECK(Value{imported.run.parameters[0].values}.text() == "[1, 2, 4, 8]");
    CHECK(imported.records[0].result.metrics[metric::CompileTime] == 7);
    CHECK(imported.run.kernel == "c");
    CHECK_THAT(file.notes.at(0), Contains("the best result of each counts"));
}

TEST_CASE("KTT results and wisdom give a run for each kernel, device and size") {
    const ResultFile ktt = readText(R"({"Metadata": {"Device": "d", "TimeUnit": "Seconds"},
"Results": [{"KernelName": "a", "Status": "Ok", "TotalDuration": 2,
             "Configuration": [{"Name": "n", "Value": 1}]},
{"KernelName": "b", "Status": "ValidationFailed", "TotalDuration": 1, "Configuration": []}]})");
    REQUIRE(ktt.runs.size() == 2);
    CHECK(rowsOf(ktt.runs[0]) == Rows{"n=1: 2000.0"});
    CHECK(rowsOf(ktt.runs[1]) == Rows{": wrong"});

    const std::string wisdom = R"({"tunable_parameters": ["n"], "objective": "time", "key": "k"}
{"config": [1], "problem_size": [10], "time": 1, "environment": {"device_name": "a"}}
{"config": [1], "problem_size": [20], "time": 2, "environment": {"device_name": "a"}}

{"config": [2], "problem_size": [10], "time": 3, "environment": {"device_name": "a"}}
)";
    const ResultFile file = readText(wisdom, {.deviceName = "mine"});
    REQUIRE(file.runs.size() == 2);
    CHECK(rowsOf(file.runs[0]) == Rows{"n=1: 1.0", "n=2: 3.0"});
    CHECK(file.runs[1].run.problemSize == std::vector<std::int64_t>{20});
    CHECK(file.runs[1].run.deviceName == "mine");
    CHECK_THROWS_WITH(readText(wisdom, {.problemSize = {5}}), Contains("several problem sizes"));
    CHECK_THROWS_WITH(readText(wisdom + "{\"config\": []}"), Contains("line 6: its 'config'"));
}

TEST_CASE("a file that cannot be imported gets its fault named") {
    CHECK_THROWS_WITH(readCacheRows(R"("1,b": {"ti)"), Contains("c.json:3: it is cut off"));
    CHECK_THROWS_WITH(readCacheRows(R"("1": {"x": 1},)"), Contains("no value for 'kind'"));
    CHECK_THROWS_WITH(readCacheRows(R"("1,b": 4,)"), Contains("row '1,b': it is not a table"));
    CHECK_THROWS_WITH(readCacheRows("\n"), Contains("it holds no results"));
    CHECK_THROWS_WITH(readText("[1]"), Contains("not a Kernel Tuner cache"));
    CHECK_THROWS_WITH(readText(""), Contains("it is empty"));
    CHECK_THROWS_WITH(readText("\x1f\x8b\x08"), Contains("gzip"));
    CHECK_THROWS_WITH(readText(R"({"results": [{"configuration": {}, "invalidity": "odd"}]})"),
                      Contains("result 1: its 'invalidity' is 'odd'"));
    CHECK_THROWS_WITH(readResultFile(test::TempFolder().path() / "a"), Contains("No such file"));
}

TEST_CASE("a file past the limits is refused before it fills the memory") {
    const auto repeated = [](std::string_view text, std::size_t count) {
        std::string all;
        while (count-- > 0) all += text;
        return all;
    };
    CHECK_THROWS_WITH(readText(R"({"results": [)" + repeated("0,", 2'000'000) + "0]}"),
                      Contains("more than 2000000 results"));
    CHECK_THROWS_WITH(readText(R"({"results": )" + repeated("[", 5000) + repeated("]", 5000) + "}"),
                      Contains("nested more than"));
    std::string wisdom = "{\"tunable_parameters\": []}\n";
    for (int size = 0; size <= 10'000; ++size)
        wisdom += "{\"problem_size\": " + std::to_string(size) + "}\n";
    CHECK_THROWS_WITH(readText(wisdom), Contains("line 10002: there are more than 10000 kernels"));
}

TEST_CASE("a failure stays one, whatever Hone's own key says") {
    CHECK(rowsOf(readCacheRows(R"("1,b": {"time": 1, "__error__": "x", "hone_status": "ok"},)")) ==
          Rows{"x=1, kind=b: launch_error"});
}

TEST_CASE("a file is imported once, and a bad one changes nothing") {
    test::TempFolder folder;
    std::string rows;
    for (int x = 10; x < 20; ++x)
        rows += R"("": {"kind": "b", "timestamp": "2023-12-22 11:54:05.502007+02:00", "x": )" +
                std::to_string(x) + ", \"time\": " + std::to_string(x) + "},";
    const std::vector files{folder.write("a.json", cacheWith(rows)), folder.write("bad.json", "{")};
    const auto good = std::span(files).first(1);
    const auto mine = folder.path() / "mine.db";
    CHECK_THROWS_AS(importResults(files, mine), InputError);
    CHECK(!exists(mine));

    CHECK(importResults(good, mine).at(0).runs.at(0).added);
    const std::string before = readFile(mine);
    CHECK_THROWS_AS(importResults(files, mine), InputError);
    CHECK(readFile(mine) == before);
    CHECK(!importResults(good, mine, {.kernel = "blur", .problemSize = {3, 4}})[0].runs[0].added);
    const Store store(mine);
    REQUIRE(store.runs().size() == 1);
    Run run = store.runs()[0];
    CHECK(run.kernel == "blur");
    CHECK(run.problemSize == std::vector<std::int64_t>{3, 4});
    CHECK(run.started == "2023-12-22T09:54:05Z");
    CHECK(run.state == RunState::Finished);
    CHECK(store.resultCount(run) == 10);
    const auto theirs = importResults(good, folder.path() / "theirs.db", {.deviceName = "other"});
    CHECK(theirs[0].runs[0].run.uuid == run.uuid);

    CHECK(Recorder(mine).load(1).key.empty());
    run.command = "a search of Hone's";
    CHECK(findPriors(store, run).at(0).size() == 10);
}

TEST_CASE("published results are read with the right rows and optimum") {
    // Counted with Python's json module.
    const auto [name, results, failed, optimum] =
        GENERATE(table<std::string, std::size_t, std::size_t, double>({
            {"measured-spaces/convolution_A100.json.gz", 4362, 161, 0.5536000076681376},
            {"measured-spaces/convolution_MI250X.json.gz", 4362, 0, 0.6587962452322245},
            {"measured-spaces/convolution_RTX2080Ti.json.gz", 6768, 1512, 0.9002624034881592},
            {"measured-spaces/convolution_RTX3060.json.gz", 6768, 1548, 1.8062432050704955},
            {"measured-spaces/convolution_W6600.json.gz", 4362, 0, 1.7276193872094154},
            {"measured-spaces/dedispersion_A4000.json.gz", 11130, 0, 147.6977825164795},
            {"measured-spaces/dedispersion_MI250X.json.gz", 11130, 0, 49.5724800825119},
            {"measured-spaces/gemm_RTX3090.json.gz", 17956, 0, 5.657843999999999},
            {"tuner-files/results/cache-clock-sweep-A100.json", 10, 0, 196.2396667480469},
            {"tuner-files/results/cache-unterminated.json.gz", 763, 0, 11.081888},
            {"tuner-files/results/ktt-coulomb3d.json.gz", 210, 0, 0.769696},
            {"tuner-files/results/t4-convolution-A100.json.gz", 4362, 161, 0.5536000076681376},
            {"tuner-files/results/vector_add.wisdom", 12, 0, 30.359973},
        }));
    const auto file = test::sharedData(name);
    if (!file) return;
    INFO(name);
    test::TempFolder folder;
    importResults({&*file, 1}, folder.path() / "r.db");
    const Store store(folder.path() / "r.db");
    const Run run = store.runs().at(0);
    CHECK(store.resultCount(run) == results);
    CHECK(store.failures(run).size() == failed);
    CHECK(store.bestObjective(run) == Approx(optimum).epsilon(1e-12));
}
