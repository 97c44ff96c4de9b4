#include "core/exchange/export.h"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <catch2/catch.hpp>

#include "core/base/command.h"
#include "core/base/files.h"
#include "core/import/result_file.h"
#include "tests/support/environment.h"

using namespace hone;
using Catch::Contains;

namespace {

const std::string awkward = "a\"b\\ */ ?\?/ é\n#error";

class Database : public test::TempFolder {
public:
    /// The result at `winner` wins the final round.
    void add(Run run, std::vector<Record> records, std::vector<SourceFile> files = {},
             std::optional<std::size_t> winner = {}) {
        Recorder recorder(path() / "r.db");
        recorder.begin(run, files, {});
        for (Record& record : records) recorder.put(record);
        if (winner) recorder.add(std::vector{Finalist{records[*winner].result, {}, {}, true}});
        recorder.commit(run);
    }

    std::filesystem::path exported(const std::string& format) {
        const Store store(path() / "r.db");
        notes = exportRuns(store, store.runs(), format, path() / format);
        return path() / format;
    }

    /// What a program with the exported header prints.
    std::string outputOf(const std::string& body) {
        exported("header");
        write("main.cpp", "#include \"header\"\n#include <cstdio>\nint main() {" + body + "}\n");
        const CommandOutput built =
            runProgram({{"c++", "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow",
                         "-Wconversion", "-Werror", "main.cpp", "-o", "main"},
                        path()});
        INFO(built.err);
        REQUIRE(built.err.empty());
        return runProgram({{path() / "main"}}).out;
    }

    std::vector<std::string> notes;
};

Record timed(Configuration configuration, double milliseconds) {
    Record record{{.configuration = std::move(configuration),
                   .metrics = std::vector(metric::BuiltinCount, unknown)}};
    record.result.metrics[metric::Time] = milliseconds;
    return record;
}

Run runOn(const std::string& device, std::vector<std::int64_t> size) {
    return {.kernel = "k",
            .deviceName = device,
            .parameters = {{"tile", {{1}, {2}, {4}, {8}}}},
            .metrics = builtinMetrics(),
            .problemSize = std::move(size)};
}

std::vector<Record> fastestAt(std::uint32_t fastest, double milliseconds = 1) {
    std::vector<Record> records;
    for (std::uint32_t at = 0; at < 4; ++at)
        records.push_back(timed({at}, at == fastest ? milliseconds : 9));
    return records;
}

Run anyRun() {
    const std::vector<Value> values{{-3},      {1L << 40},          {2.5}, {1e-7}, {true},
                                    {awkward}, {std::string("NaN")}};
    Run run{.kernel = *rc::gen::element<std::string>("k", awkward),
            .deviceName = *rc::gen::element<std::string>("H100", awkward),
            .metrics = builtinMetrics(),
            .problemSize = *rc::gen::resize(3, rc::gen::container<std::vector<std::int64_t>>(
                                                   rc::gen::inRange<std::int64_t>(1, 99)))};
    for (const char* name : {"n", "größe"}) {
        const auto first = values.begin() + *rc::gen::inRange(0, 4);
        run.parameters.push_back({name, {first, first + 4}, *rc::gen::arbitrary<bool>()});
    }
    run.metrics.push_back({"score", "score", "", *rc::gen::element(Better::Lower, Better::Higher)});
    run.objective = *rc::gen::element<std::size_t>(metric::Time, metric::Energy, metric::Throughput,
                                                   metric::BuiltinCount);
    return run;
}

/// The first is one that can win.
Record anyRecord(const Run& run, std::uint32_t number) {
    Record record{{.configuration = {number % 4, number / 4},
                   .metrics = std::vector(run.metrics.size(), unknown)}};
    Result& result = record.result;
    result.metrics[metric::CompileTime] = *rc::gen::inRange(0, 999) / 7.0;
    if (number > 0 && *rc::gen::arbitrary<bool>()) {
        result.status = static_cast<Status>(*rc::gen::inRange<std::size_t>(1, statusNames.size()));
        record.detail.message = awkward;
        return record;
    }
    result.overLimit = number > 0 && *rc::gen::arbitrary<bool>();
    for (std::size_t at = 0; at < run.metrics.size(); ++at)
        result.metrics[at] = *rc::gen::inRange(1, 99999) / 13.0;
    for (int left = *rc::gen::inRange(1, 5); left > 0; --left)
        record.detail.samples.push_back(static_cast<float>(*rc::gen::inRange(1, 9999)) / 7);
    result.metrics[metric::Samples] = static_cast<double>(record.detail.samples.size());
    return record;
}

std::string factsOf(const Run& run, std::span<const Record> records) {
    std::string text =
        fmt::format("{} {} {} {} {}\n", run.kernel, run.deviceName, fmt::join(run.problemSize, "x"),
                    run.objective, run.metrics.back().better == Better::Higher);
    for (const Parameter& parameter : run.parameters) text += parameter.changesProblem ? "!" : ".";
    for (const auto& [result, detail, key, camp] : records) {
        for (std::size_t at = 0; at < run.parameters.size(); ++at)
            text += run.parameters[at].name +
                    run.parameters[at].values[result.configuration[at]].literal();
        text += fmt::format(" {} {} {:.13g} {} {}\n", nameOf(result.status), result.overLimit,
                            fmt::join(result.metrics, " "), fmt::join(detail.samples, " "),
                            result.overLimit ? "" : detail.message);
    }
    return text;
}

}  // namespace

TEST_CASE("a run comes back from T4 and from a cache as it was") {
    CHECK(rc::check([] {
        const Run run = anyRun();
        std::vector<Record> records;
        for (const std::uint32_t count = *rc::gen::inRange(1, 17); records.size() < count;)
            records.push_back(anyRecord(run, records.size()));
        Database database;
        database.add(run, records);
        for (const char* format : {"t4", "cache"}) {
            const ImportedRun back = readResultFile(database.exported(format)).runs.at(0);
            RC_ASSERT(factsOf(back.run, back.records) == factsOf(run, records));
        }
    }));
}

TEST_CASE("JSON has each result's samples, and what its time was spent on") {
    Database database;
    Run run = runOn("a", {});
    Record record = timed({0}, 1);
    record.detail.samples = {0.5, 1.5};
    Recorder recorder(database.path() / "r.db");
    recorder.begin(run, {}, {});
    recorder.put(record);
    for (const char* kind : {"time", "check", "time"})
        recorder.add(Activity{"host", kind, 0, 0.25, record.result.id});
    recorder.commit(run);
    CHECK_THAT(readFile(database.exported("json")),
               Contains(R"("samples_ms":[0.5,1.5],"spent_s":{"check":0.25,"time":0.5})"));
}

TEST_CASE("a format of one run takes the fullest, and a refusal keeps the old file") {
    Database database;
    database.add(runOn("full", {}), fastestAt(0));
    database.add(runOn("later", {}), {timed({1}, 1)});
    const std::string cache = readFile(database.exported("cache"));
    CHECK_THAT(cache, Contains("\"full\"") && Catch::EndsWith("}\n}"));
    CHECK_THAT(database.notes.at(0), Contains("It is run 1"));
    Run other = runOn("full", {});
    other.kernel = "other";
    database.add(other, fastestAt(0));
    CHECK_THROWS_WITH(database.exported("cache"), Contains("several (k, other)"));
    CHECK(readFile(database.path() / "cache") == cache);
}

TEST_CASE("wisdom holds the winner of each device and size") {
    Database database;
    database.add(runOn("a", {10}), fastestAt(0), {}, 3);
    database.add(runOn("a", {20, 2}), fastestAt(1, 0.5));
    database.add(runOn("a", {20, 2}), fastestAt(2, 0.75));
    database.add(runOn("b", {10}), fastestAt(0, 0.1));
    Run changed = runOn("b", {10});
    changed.replacedConstants["depth"] = {2};
    database.add(changed, fastestAt(2));
    std::vector<std::string> rows;
    for (const auto& [run, records] : readResultFile(database.exported("wisdom")).runs) {
        for (const Record& record : records)
            rows.push_back(fmt::format("{} {} {}", run.deviceName, fmt::join(run.problemSize, "x"),
                                       describe(run.parameters, record.result.configuration)));
    }
    CHECK(rows == std::vector<std::string>{"b 10 tile=4", "a 20x2 tile=2", "a 10 tile=8"});
    CHECK_THAT(database.notes.at(0), Contains("run 4"));

    changed.parameters[0].changesProblem = true;
    database.add(changed, fastestAt(2));
    CHECK_THROWS_WITH(database.exported("wisdom"), Contains("'tile' changes the problem"));
}

TEST_CASE("an earlier run does not win with other data files") {
    const auto [command, tile] = GENERATE(table<std::string, int>({{"b/data", 1}, {"b/other", 2}}));
    Database database;
    Run run = runOn("a", {10});
    run.command = "a/data";
    database.add(run, fastestAt(0, 0.1));
    run.command = command;
    database.add(run, fastestAt(1));
    CHECK_THAT(readFile(database.exported("wisdom")),
               Contains(fmt::format("\"config\":[{}]", tile)));
}

TEST_CASE("the header picks by device, and then by the nearest size") {
    Database database;
    database.add(runOn("NVIDIA A100-PCIE", {100, 100}), fastestAt(0));
    database.add(runOn("NVIDIA A100-PCIE", {10000, 100}), fastestAt(1));
    database.add(runOn("NVIDIA A10", {}), fastestAt(2));
    database.add(runOn("AMD MI300X", {500, 100}), fastestAt(3));
    CHECK(database.outputOf(R"(
        static_assert(tuned::k::best("NVIDIA A10", 7)->parameters.tile == 4);
        const auto show = [](const char* device, std::size_t width) {
            std::printf("%d ", tuned::k::best(device, {width, 100})->parameters.tile);
        };
        show("NVIDIA A100-PCIE", 900);
        show("NVIDIA A100-PCIE", 1100);
        show("NVIDIA A10", 100);
        show("NVIDIA A100-SXM4", 20000);
        show("AMD MI250X", 100);
        show("Intel", 400);
        std::printf("%d", tuned::k::best("NVIDIA A100-PCIE", {})->parameters.tile);)") ==
          "1 2 4 2 8 8 2");
}

TEST_CASE("the header has typed parameters, problems and what the compiler needs") {
    Run run{.kernel = "2d blur/new",
            .deviceName = awkward,
            .parameters = {{"radius", {{1}, {3}}, true},
                           {"class", {{std::string("float")}, {awkward}}},
                           {"scale", {{1}, {0.5}}},
                           {"loop_unroll_factor", {{true}}}},
            .metrics = builtinMetrics(),
            .replacedConstants = {{"n", {64}}}};
    const std::string project = R"toml(constants = { n = 8 }
[kernel."2d blur/new"]
source = "k.cu"
block = ["32 * radius"]
options = ["-maxrregcount={n * radius}", "{''}"]
defines = { WIDTH = "n // 4" }
parameters = { radius = [1, 3] }
arguments = [{ name = "x", type = "float32", fill = "absent.npy" }])toml";
    Database database;
    database.add(run, {timed({0, 1, 0, 0}, 1), timed({1, 1, 0, 0}, 6), timed({1, 0, 1, 0}, 5)},
                 {{"p.hone.toml", project}, {"k.cu", "block_size_x * grid_size_x"}});
    CHECK(database.outputOf(R"(
        using namespace tuned::x2d_blur_new;
        static_assert(best("", 1, {2}) == nullptr);
        constexpr Choice wide = *best("", 1, {3});
        static_assert(wide.parameters.scale > 0.4 && wide.parameters.loop_unroll_factor);
        std::printf("%s", wide.defines);
        for (const char* option : wide.options) std::puts(option);
        std::printf("%s%s", best("", 1, {1})->parameters.class_.data(), wide.device.data());)") ==
          "#define WIDTH 16\n#define radius 3\n#define class float\n#define scale 0.5\n"
          "__attribute__((unused)) constexpr int loop_unroll_factor = 1;\n"
          "#define block_size_x 96\n#define kernel_tuner 1\n-maxrregcount=192\n" +
              awkward + awkward);
    CHECK_THAT(database.notes.back(), Contains("grid_size_x"));
}
